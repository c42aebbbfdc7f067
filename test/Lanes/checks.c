// A check that fails does so after the stores of all earlier iterations, and before any of a later one.
// RUN: %together %s | FileCheck %s
#include "nests.h"

static size_t checked(size_t index, size_t size) {
  if (index >= size)
    fail(index, size);
  return index;
}

// CHECK: filter: runs together, as vectors
NEST void filter(float *out, size_t out_size, const float *in, size_t in_size, size_t n, size_t count) {
  for (size_t i = 0; i < n; i++) {
    float sum = 0;
    for (size_t k = 0; k < count; k++)
      sum += in[checked(i + k, in_size)];
    out[checked(i, out_size)] = sum;
  }
}

// CHECK: ragged: runs together, as vectors
NEST void ragged(float *out, float *const *rows, const int *sizes, size_t width, size_t height) {
  for (size_t x = 0; x < width; x++) {
    float sum = 0;
    for (size_t y = 0; y < height; y++)
      sum += rows[y][checked(x, sizes[y])];
    out[x] = sum;
  }
}

// CHECK: overflowing: runs together, as vectors
NEST void overflowing(float *out, const float *in, int first, int n, int count) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < count; k++) {
      int position;
      if (__builtin_add_overflow(first, i + k, &position))
        fail(i, k);
      sum += in[i + k] * position;
    }
    out[i] = sum;
  }
}

// CHECK: divisors: runs together, as vectors
NEST void divisors(float *out, const float *in, const int *by, long n, long count) {
  for (long i = 0; i < n; i++) {
    if (!by[i])
      fail(i, 0);
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    out[i] = sum / by[i];
  }
}

// Only some lanes make the check, so the first cannot stand for them.
NEST void chosen_rows(float *restrict out, const float *in, const int *sizes, long width, long height) {
  for (long x = 0; x < width; x++) {
    float sum = 0;
    for (long y = 0; y < height; y++)
      if ((x ^ y) & 1)
        sum += in[checked(x, sizes[y])];
    out[x] = sum;
  }
}

// Each iteration stores what the next one checks.
NEST void passed_on(float *restrict out, const float *in, int *restrict by, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    by[2 * i] = i != 21;
    if (!by[i + 21])
      fail(i, 0);
    out[i] = sum;
  }
}

// Both factors are in range, and the product wraps to a small number.
// CHECK: products: runs together
NEST float products(long first, long by, long n, long count) {
  float total = 0;
  for (long i = 0; i < n; i++) {
    long product;
    if (__builtin_mul_overflow(first + i, by, &product))
      fail(i, 0);
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum = sum * 0.5f + (int)i;
    total += sum;
  }
  return total;
}

PLAIN static int *all_but(long n, int most, long at, int other) {
  int *all = ints(n);
  FOR(i, 0, n - 1) all[i] = i == at ? other : most;
  return all;
}
EDGES {
  FOR(size, 0, 44) {
    TRY(filter(floats(size), size, floats(43), 43, 40, 4));
    TRY(filter(floats(40), 40, floats(size), size, 40, 4));
    FOR(y, 0, 2) TRY(ragged(floats(40), rows_of(floats(120), 3, 40), all_but(3, 40, y, size), 40, 3));
    TRY(chosen_rows(floats(40), floats(40), all_but(3, 40, 2, size), 40, 3));
    TRY(passed_on(floats(size), floats(size + 3), all_but(100, 1, 0, 1), size, 4));
    TRY(overflowing(floats(40), floats(43), INT32_MAX - size, 40, 4));
    TRY(divisors(floats(40), floats(43), all_but(40, 3, size, 0), 40, 4));
  }
  TRY(note_real(products(1L << 44, 1 << 20, 40, 4)));
  TRY(filter(floats(40), 40, floats(43), 43, SIZE_MAX, 4));
  TRY(filter(floats(40), 40, floats(43), 43, 40, SIZE_MAX));
  TRY(filter(floats(40), 40, floats(43), 43, 1L << 62, 1L << 62));
}
TYPICAL {
  TRY(filter(floats(200), 200, floats(230), 230, 200, 31));
  TRY(ragged(floats(200), rows_of(floats(6000), 30, 200), all_but(30, 200, 0, 200), 200, 30));
  TRY(overflowing(floats(200), floats(230), 5, 200, 31));
  TRY(note_real(products(5, 7, 200, 31)));
  TRY(divisors(floats(200), floats(230), all_but(200, 3, 0, 3), 200, 31));
}
