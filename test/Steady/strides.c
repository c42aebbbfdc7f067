// A stride known only at run time gets a version for adjacent elements.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { char *data; long size, stride; } View;
static float *element(View v, long i) {
  if ((size_t)i >= (size_t)v.size)
    fail(i, v.size);
  return (float *)(v.data + i * v.stride);
}

// CHECK: scale: split; vector loop; tests: none
void scale(View to, View from, long n) {
  for (long i = 0; i < n; i++)
    *element(to, i) = *element(from, i) * 1.5f;
}

PLAIN View view(long n, long step) {
  float *all = floats(n * labs(step) + 1);
  return (View){(char *)(step < 0 ? all - n * step : all), n, 4 * step};
}
EDGES { FOR(a, -2, 2) FOR(b, -2, 2) FOR(n, 19, 21) TRY(scale(view(20, a), view(21, b), n)); }
TYPICAL { TRY(scale(view(999, 1), view(999, 1), 999)); }
