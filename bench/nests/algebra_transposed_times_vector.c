// A transposed matrix times a vector, through structs, with each sum kept in memory.
#include "harness.h"

typedef struct { size_t rows, columns, stride; double *data; } Matrix;
typedef struct { size_t size; double *data; } Vector;

KERNEL void apply_transposed(Vector *y, const Matrix *a, const Vector *x) {
  size_t j = 0;
#ifdef HAND
  typedef VECTOR(double, 32) f64x32;
  for (; j + 32 <= a->columns; j += 32) {
    f64x32 sum = 0;
    for (size_t i = 0; i < a->rows; i++) sum += AT(f64x32, &a->data[i * a->stride + j]) * x->data[i];
    AT(f64x32, &y->data[j]) = sum;
  }
#endif
  for (; j < a->columns; j++) {
    y->data[j] = 0;
    for (size_t i = 0; i < a->rows; i++) y->data[j] += a->data[i * a->stride + j] * x->data[i];
  }
}

static Matrix a;
static Vector x, y;
static void setup(int n) { a = (Matrix){n, n, n + 3, doubles(n * (n + 3))}, x = (Vector){n, doubles(n)}, y = (Vector){n, doubles(n)}; }
static void run(void) { apply_transposed(&y, &a, &x); }
BENCH(162)
