// The least and greatest value, in a struct, with `else if`.
#include "harness.h"
struct Range { int low, high; };
KERNEL void widen(struct Range *r, const int *v, int n) {
#ifndef HAND
  for (int i = 0; i < n; i++) {
    if (v[i] < r->low) r->low = v[i];
    else if (v[i] > r->high) r->high = v[i];
  }
#else
  int low = r->low, high = r->high;
  for (int i = 0; i < n; i++) low = MIN(low, v[i]), high = MAX(high, v[i]);
  r->low = low, r->high = high;
#endif
}
static int *r, *v, size;
static void setup(int n) { size = n, r = ints(2), v = ints(n); }
static void run(void) { r[0] = r[1] = 500, widen((struct Range *)r, v, size); }
BENCH(3000)
