// The interior of an image or a grid has no test in any dimension.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: box: split; vector loop; tests: none
void box(int *restrict out, const int *in, int w, int h) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      int sum = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
          if (y + dy < 0 || y + dy >= h || x + dx < 0 || x + dx >= w)
            continue;
          sum += in[(y + dy) * w + x + dx];
        }
      out[y * w + x] = sum;
    }
}

static int cell(const int *grid, long n, long w, long z, long y, long x) {
  return z < 0 || z >= n || y < 0 || y >= n || x < 0 || x >= w ? 0 : grid[(z * n + y) * w + x];
}

// CHECK: diffuse: split; vector loop; tests: none
void diffuse(int *restrict out, const int *grid, long n, long w) {
  for (long z = 0; z < n; z++)
    for (long y = 0; y < n; y++)
      for (long x = 0; x < w; x++)
        *out++ = cell(grid, n, w, z - 1, y, x) + cell(grid, n, w, z + 1, y, x) +
                 cell(grid, n, w, z, y - 1, x) + cell(grid, n, w, z, y + 1, x) +
                 cell(grid, n, w, z, y, x - 1) + cell(grid, n, w, z, y, x + 1);
}

EDGES {
  FOR(h, 0, 4) FOR(w, 0, 24) {
    TRY(box(ints(w * h), ints(w * h), w, h));
    TRY(diffuse(ints(w * h * h), ints(w * h * h), h, w));
  }
}
TYPICAL {
  TRY(box(ints(9000), ints(9000), 300, 30));
  TRY(diffuse(ints(57600), ints(57600), 24, 100));
}
