// A minimum or maximum that is stored only when it changes is a plain reduction.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { int least, most; } Range;

// CHECK: widen: split; vector loop; tests: clamp; loads: 1; stores: 0
void widen(Range *r, const int *x, long n) {
  for (long i = 0; i < n; i++) {
    if (x[i] < r->least)
      r->least = x[i];
    if (x[i] > r->most)
      r->most = x[i];
  }
}

// CHECK: copy_with_peak: split; vector loop; tests: clamp; loads: 1; stores: 1
void copy_with_peak(unsigned char *out, const unsigned char *in, long n, unsigned char *peak) {
  for (long i = 0; i < n; i++) {
    unsigned char item = in[i];
    out[i] = item ^ 1;
    if (item > *peak)
      *peak = item;
  }
}

// With `<=` the loop may store what is there already, so no change does not mean no store.
// CHECK: ties: {{.*}}; scalar loop
void ties(Range *r, const int *x, long n) {
  for (long i = 0; i < n; i++)
    if (x[i] <= r->least)
      r->least = x[i];
}

// A record that is never beaten is never written.
static const Range everything = {-1000, 1000};

EDGES {
  FOR(n, 0, 70) TRY(widen((Range *)&everything, ints(n), n));
  FOR(n, 0, 70) TRY(ties((Range *)ints(2), ints(n), n));
  FOR(at, 0, 58) {
    int *x = ints(60);
    TRY(widen((Range *)(x + at), x, 60));
    unsigned char *out = bytes(60);
    TRY(copy_with_peak(out, bytes(60), 60, out + at));
  }
}
TYPICAL {
  TRY(widen((Range *)ints(2), ints(3000), 3000));
  TRY(copy_with_peak(bytes(3000), bytes(3000), 3000, bytes(1)));
  TRY(ties((Range *)ints(2), ints(3000), 3000));
}
