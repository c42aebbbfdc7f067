// A matrix times another's transpose, in a class: both operands are read along their rows.
#include <numeric>
#include <vector>
#include "harness.h"

class Matrix {
  int height = 0, width = 0;
  std::vector<float> cells;

public:
  Matrix() = default;
  Matrix(int rows, int columns, const float *from) : height(rows), width(columns), cells(from, from + rows * columns) {}
  int rows() const { return height; }
  int columns() const { return width; }
  float &operator()(int r, int c) { return cells[r * width + c]; }
  const float *row(int r) const { return cells.data() + r * width; }
};

KERNEL void times_transposed(Matrix &c, const Matrix &a, const Matrix &b) {
  int done = 0;
#ifdef HAND
  // Thirty-two rows of `b` are transposed once, and serve every row of `a`.
  typedef VECTOR(float, 32) f32x32;
  std::vector<float> panel(32 * a.columns());
  for (; done + 32 <= b.rows(); done += 32) {
    for (int l = 0; l < 32; l++)
      for (int k = 0; k < a.columns(); k++) panel[32 * k + l] = b.row(done + l)[k];
    for (int i = 0; i < a.rows(); i++) {
      f32x32 sum = 0;
      for (int k = 0; k < a.columns(); k++) sum += a.row(i)[k] * AT(f32x32, &panel[32 * k]);
      AT(f32x32, &c(i, done)) = sum;
    }
  }
#endif
  for (int i = 0; i < a.rows(); i++)
    for (int j = done; j < b.rows(); j++) c(i, j) = std::inner_product(a.row(i), a.row(i) + a.columns(), b.row(j), 0.0f);
}

static Matrix a, b, c;
static void setup(int n) {
  for (Matrix *m : {&a, &b, &c}) *m = Matrix(n, n, floats(n * n));
  watch(c.row(0), n * n * sizeof(float));
}
static void run() { times_transposed(c, a, b); }
BENCH(130)
