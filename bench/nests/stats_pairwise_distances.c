// The distance from each query to each point. A point's coordinates are next to each other.
#include <math.h>
#include "harness.h"

static float distance(const float *p, const float *q, size_t dimensions) {
  float sum = 0;
  for (size_t d = 0; d < dimensions; d++) sum += (p[d] - q[d]) * (p[d] - q[d]);
  return sqrtf(sum);
}

KERNEL void distances(float *out, const float *queries, size_t m, const float *points, size_t n, size_t dimensions) {
  size_t done = 0;
#ifdef HAND
  typedef VECTOR(float, 16) f32x16;
  for (; done + 16 <= n; done += 16) {
    f32x16 panel[dimensions];
    for (int l = 0; l < 16; l++)
      for (size_t d = 0; d < dimensions; d++) ((float *)panel)[16 * d + l] = points[(done + l) * dimensions + d];
    for (size_t i = 0; i < m; i++) {
      f32x16 sum = 0;
      for (size_t d = 0; d < dimensions; d++) {
        f32x16 gap = queries[i * dimensions + d] - panel[d];
        sum += gap * gap;
      }
      AT(f32x16, &out[i * n + done]) = __builtin_elementwise_sqrt(sum);
    }
  }
#endif
  for (size_t i = 0; i < m; i++)
    for (size_t j = done; j < n; j++) out[i * n + j] = distance(queries + i * dimensions, points + j * dimensions, dimensions);
}

static float *out, *queries, *points;
static int size;
static void setup(int n) { size = n, out = floats(20 * n), queries = floats(20 * 50), points = floats(50 * n); }
static void run(void) { distances(out, queries, 20, points, size, 50); }
BENCH(200)
