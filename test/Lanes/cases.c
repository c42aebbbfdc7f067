// A short `switch` outside the inner loop, on a mode or on data, does not keep a nest from its lanes.
// RUN: %together %s | FileCheck %s
#include "nests.h"

#define SUM                        \
  float sum = 0;                   \
  for (long k = 0; k < count; k++) \
  sum += in[i + k] * in[k]

// CHECK: activation: runs together, as vectors
NEST void activation(float *out, const float *in, const int *kind, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM;
    if (*kind == 0) sum = sum / (1 + sum * sum);
    else if (*kind == 1 || *kind == 5) sum = sum > 0 ? sum : 0;
    else if (*kind == 2) sum *= out[i];
    out[i] = sum;
  }
}

// CHECK: every_case: runs together, as vectors
NEST void every_case(float *out, const float *in, const int *kinds, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM;
    switch (kinds[i] & 3) {
    case 0: out[i] = sum; break;
    case 1: sum = -sum; // and on
    case 2: out[i] *= sum; break;
    case 3: continue;
    }
  }
}

EDGES {
  FOR_COUNT(n) {
    FOR(kind, 0, 5) {
      int *own = below(1, 1);
      *own = kind;
      TRY(activation(floats(n), floats(n + 4), own, n, 4));
    }
    TRY(every_case(floats(n), floats(n + 4), below(8, n), n, 4));
  }
}
TYPICAL {
  TRY(activation(floats(200), floats(240), below(3, 1), 200, 41));
  TRY(every_case(floats(200), floats(240), below(4, 200), 200, 41));
}
