// Subtracts two columns, and reports the row that overflows.
#include "harness.h"

KERNEL long subtract(int *out, const int *a, const int *b, long rows) {
  long r = 0;
#ifdef HAND
  typedef VECTOR(uint32_t, 8) u32x8;
  for (; r + 8 <= rows; r += 8) {
    u32x8 x = AT(u32x8, &a[r]), y = AT(u32x8, &b[r]), d = x - y;
    if (ANY((i32x8)((x ^ y) & (x ^ d)) < 0)) break;
    AT(u32x8, &out[r]) = d;
  }
#endif
  for (; r < rows; r++) {
    int d;
    if (__builtin_sub_overflow(a[r], b[r], &d)) return r;
    out[r] = d;
  }
  return -1;
}

static int *out, *a, *b, size;
static void setup(int n) {
  size = n, out = ints(n + 1), a = ints(n), b = ints(n);
  if (n == 33) b[20] = INT32_MIN;
}
static void run(void) { out[size] = subtract(out, a, b, size); }
BENCH(2000)
