// Vectors of vectors, and `at`, whose exception leaves the same stores behind.
// RUN: %together %s | FileCheck %s
#include "nests.h"

#include <stdexcept>
#include <vector>

using Row = std::vector<double>;
using Matrix = std::vector<Row>;

// CHECK: product: runs together
NEST void product(Matrix &out, const Matrix &left, const Matrix &right, size_t n) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++) {
      double sum = 0;
      for (size_t k = 0; k < n; k++)
        sum += left[i][k] * right[k][j];
      out[i][j] = sum;
    }
}

// CHECK: column_sums: runs together, as vectors
NEST void column_sums(Row &out, const Matrix &in, size_t width) {
  for (size_t x = 0; x < width; x++) {
    double sum = 0;
    for (size_t y = 0; y < in.size(); y++)
      sum += in.at(y).at(x);
    out.at(x) = sum;
  }
}

#pragma clang optimize off

static Matrix square(size_t n) {
  Matrix all(n, Row(n));
  for (Row &row : all)
    for (double &value : row)
      value = rand() % 100 / 7.0;
  return all;
}

static void note_all(const Matrix &all) {
  for (const Row &row : all)
    for (double value : row)
      note_real(value);
}

static void both(size_t n, size_t short_row, size_t its_size) {
  Matrix out = square(n), in = square(n);
  TRY(product(out, square(n), in, n), note_all(out));
  TRY(product(in, square(n), in, n), note_all(in));
  if (short_row < n)
    in[short_row].resize(its_size);
  try {
    column_sums(out[0], in, n);
  } catch (const std::out_of_range &error) {
    puts(error.what());
  }
  TRY(note_all(out));
}
EDGES {
  FOR(n, 1, 20) both(n, n, 0);
  FOR(row, 0, 19) both(20, row, 19 - row);
}
TYPICAL { both(40, 40, 0); }
