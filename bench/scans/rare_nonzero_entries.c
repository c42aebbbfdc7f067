// Gathers the few entries of a dense row that are not zero.
#include "harness.h"

KERNEL int compress(const double *row, int n, int *columns, double *values) {
  int count = 0;
  for (int j = 0; j < n; j++) {
#ifdef HAND
    while (j + 8 < n && !ANY((AT(f64x4, &row[j]) != 0) | (AT(f64x4, &row[j + 4]) != 0))) j += 8;
#endif
    if (row[j] != 0.0) {
      columns[count] = j;
      values[count] = row[j];
      count++;
    }
  }
  return count;
}

static double *row, *values;
static int *columns, size;
static void setup(int n) {
  size = n, row = doubles(n), values = doubles(n), columns = ints(n + 1);
  for (int i = 0; i < n; i++)
    if (next_random() % 200) row[i] = 0;
}
static void run(void) { columns[size] = compress(row, size, columns, values); }
BENCH(3000)
