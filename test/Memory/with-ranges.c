// A hoisted bound makes a condition affine, which makes a load unconditional.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned char *data; long size; } Slice;

// CHECK: differences: split; vector loop; tests: none; loads: {{[12]}}; stores: 1
void differences(Slice *to, const Slice *from) {
  for (long i = 0; i < to->size; i++)
    to->data[i] = i + 3 < from->size ? from->data[i + 3] - from->data[i] : 0;
}

EDGES {
  FOR(size, 0, 50) FOR(gap, -2, 2) {
    unsigned char *all = bytes(60);
    Slice to = {all + 10 + gap * (gap < 0 ? 4 : 0), 45}, from = {all + 60 - size, size};
    TRY(differences(&to, &from));
  }
}
TYPICAL {
  Slice to = {bytes(4000), 4000}, from = {bytes(3900), 3900};
  TRY(differences(&to, &from));
}
