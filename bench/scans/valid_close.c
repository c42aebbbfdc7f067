// Whether two arrays of floats agree within a tolerance.
#include <math.h>
#include "harness.h"

KERNEL bool all_close(const float *got, const float *want, unsigned n, float absolute, float relative) {
  unsigned i = 0;
#ifdef HAND
  for (; i + 8 <= n; i += 8) {
    f32x8 g = AT(f32x8, &got[i]), w = AT(f32x8, &want[i]);
    if (~MASK32(__builtin_elementwise_abs(g - w) <= absolute + relative * __builtin_elementwise_abs(w))) return false;
  }
#endif
  for (; i < n; ++i)
    if (!(fabsf(got[i] - want[i]) <= absolute + relative * fabsf(want[i]))) return false;
  return true;
}

static float *got, *want;
static int *answer, size;
static void setup(int n) {
  size = n, got = floats(n), want = floats(n), answer = ints(1);
  for (int i = 0; i < n; i++) got[i] = n == 17 && i == 9 ? NAN : want[i] * 1.00001f;
}
static void run(void) { *answer = all_close(got, want, size, 1e-6f, 1e-4f); }
BENCH(3000)
