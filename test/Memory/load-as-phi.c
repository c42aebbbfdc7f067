// GVN reloads a value only on the path that stores, and joins the two in a phi.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned char *pixels; long size; unsigned char limit, padding[7]; } Plane;

// CHECK: threshold: split; {{.*}}; loads: 1; stores:
void threshold(Plane *p) {
  for (long i = 0; i < p->size; i++)
    if (p->pixels[i] > p->limit)
      p->pixels[i] = 0;
}

EDGES {
  FOR(n, 0, 60) {
    Plane *p = (Plane *)bytes(96);
    *p = (Plane){bytes(n), n, 100};
    TRY(threshold(p));
    p = (Plane *)bytes(96);
    *p = (Plane){&p->limit, n, 100};
    TRY(threshold(p));
  }
}
TYPICAL {
  Plane p = {bytes(4000), 4000, 100};
  TRY(threshold(&p));
}
