// Nests that read what they store, for every pitch, also where the rows run into each other.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: down_columns: runs together
NEST void down_columns(float *grid, long width, long height, long pitch) {
  for (long x = 0; x < width; x++)
    for (long y = 1; y < height; y++)
      grid[y * pitch + x] += 0.5f * grid[(y - 1) * pitch + x];
}

// CHECK: along_rows: runs together, as vectors
NEST void along_rows(float *grid, long width, long height, long pitch) {
  for (long y = 0; y < height; y++)
    for (long x = 1; x < width; x++)
      grid[y * pitch + x] += 0.5f * grid[y * pitch + x - 1];
}

// CHECK: with_state: runs together, as vectors
NEST void with_state(float *grid, long width, long height, long pitch) {
  for (long x = 0; x < width; x++) {
    float state = 0;
    for (long y = 0; y < height; y++)
      grid[y * pitch + x] = state = state * 0.5f + grid[y * pitch + x];
  }
}

// Each sum has read its window before a later one overwrites it.
// CHECK: ahead: runs together, as vectors
NEST void ahead(float *data, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += data[i + k];
    data[i] = sum;
  }
}

// Each column needs the one before it.
// CHECK-NOT: diagonal: runs together
NEST void diagonal(float *grid, long width, long height, long pitch) {
  for (long x = 1; x < width; x++)
    for (long y = 0; y + 1 < height; y++)
      grid[y * pitch + x] += 0.5f * grid[(y + 1) * pitch + x - 1];
}

EDGES {
  FOR(pitch, -40, 40) FOR(size, 35, 36) {
    TRY(down_columns(floats(400) + 170, size, 4, pitch));
    TRY(along_rows(floats(3000) + 1480, size - 29, size, pitch));
    TRY(with_state(floats(400) + 170, size, 4, pitch));
    TRY(diagonal(floats(400) + 170, size, 4, pitch));
  }
  // Rows that meet further apart than any group is wide.
  FOR(pitch, 90, 101) TRY(down_columns(floats(500), 100, 4, pitch));
  FOR_COUNT(n) FOR(count, 1, 3) {
    TRY(down_columns(floats(n * count), n, count, n));
    TRY(ahead(floats(n + count - 1), n, count));
  }
}
TYPICAL {
  TRY(down_columns(floats(6000), 200, 30, 200));
  TRY(along_rows(floats(6000), 100, 60, 100));
  TRY(with_state(floats(6000), 200, 30, 200));
  TRY(ahead(floats(230), 200, 31));
  TRY(diagonal(floats(6000), 200, 30, 200));
}
