// Solving an upper triangle for many right-hand sides, one at a time, from the last row up.
#include "harness.h"

KERNEL void solve(float *x, const float *u, const float *b, size_t n, size_t sides) {
  size_t c = 0;
#ifdef HAND
  typedef VECTOR(float, 32) f32x32;
  for (; c + 32 <= sides; c += 32)
    for (size_t i = n; i-- > 0;) {
      f32x32 rest = AT(f32x32, &b[i * sides + c]);
      for (size_t k = i + 1; k < n; k++) rest -= u[i * n + k] * AT(f32x32, &x[k * sides + c]);
      AT(f32x32, &x[i * sides + c]) = rest / u[i * n + i];
    }
#endif
  for (; c < sides; c++)
    for (size_t i = n; i-- > 0;) {
      float rest = b[i * sides + c];
      for (size_t k = i + 1; k < n; k++) rest -= u[i * n + k] * x[k * sides + c];
      x[i * sides + c] = rest / u[i * n + i];
    }
}

static float *x, *u, *b;
static int size;
static void setup(int n) {
  size = n, x = floats(n * n), u = floats(n * n), b = floats(n * n);
  for (int i = 0; i < n; i++) u[i * n + i] += n;
}
static void run(void) { solve(x, u, b, size, size); }
BENCH(96)
