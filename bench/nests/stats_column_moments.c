// The mean and deviation of each column of floats, in two passes, summed as doubles.
#include <math.h>
#include "harness.h"

KERNEL void moments(float *mean, float *deviation, const float *table, int rows, int columns) {
  int c = 0;
#ifdef HAND
  typedef VECTOR(float, 16) f32x16;
  typedef VECTOR(double, 16) f64x16;
  for (; c + 16 <= columns; c += 16) {
    f64x16 sum = 0, squares = 0;
    for (int r = 0; r < rows; r++) sum += __builtin_convertvector(AT(f32x16, &table[r * columns + c]), f64x16);
    sum /= (double)rows;
    for (int r = 0; r < rows; r++) {
      f64x16 d = __builtin_convertvector(AT(f32x16, &table[r * columns + c]), f64x16) - sum;
      squares += d * d;
    }
    AT(f32x16, &mean[c]) = __builtin_convertvector(sum, f32x16);
    AT(f32x16, &deviation[c]) = __builtin_convertvector(__builtin_elementwise_sqrt(squares / (double)rows), f32x16);
  }
#endif
  for (; c < columns; c++) {
    double sum = 0, squares = 0;
    for (int r = 0; r < rows; r++) sum += table[r * columns + c];
    sum /= rows;
    for (int r = 0; r < rows; r++) {
      double d = table[r * columns + c] - sum;
      squares += d * d;
    }
    mean[c] = sum;
    deviation[c] = sqrt(squares / rows);
  }
}

static float *mean, *deviation, *table;
static int size;
static void setup(int n) { size = n, mean = floats(n), deviation = floats(n), table = floats(400 * n); }
static void run(void) { moments(mean, deviation, table, 400, size); }
BENCH(80)
