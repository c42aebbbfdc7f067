// The interior of a padded or clamped filter gets lanes, once a steady loop has lost the borders.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: padded: runs together, as vectors
NEST void padded(float *out, const float *in, const float *taps, int n, int radius) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = -radius; k <= radius; k++)
      if (i + k >= 0 && i + k < n)
        sum += taps[k + radius] * in[i + k];
    out[i] = sum;
  }
}

static int clamp(int at, int size) { return at < 0 ? 0 : at >= size ? size - 1 : at; }

// CHECK: clamped: runs together, as vectors
NEST void clamped(float *out, const float *in, int width, int height, int radius) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      float sum = 0;
      for (int v = -radius; v <= radius; v++)
        for (int u = -radius; u <= radius; u++)
          sum += (in + clamp(y + v, height) * width)[clamp(x + u, width)];
      out[y * width + x] = sum;
    }
}

EDGES {
  FOR_COUNT(n) FOR(radius, 0, 3) {
    TRY(padded(floats(n), floats(n), floats(2 * radius + 1), n, radius));
    TRY(padded(floats(n), (float *)memset(bytes_after_hole(4 * n), 63, 4 * n), floats(7), n, radius));
    TRY(clamped(floats(3 * n), floats(3 * n), n, 3, radius));
  }
}
TYPICAL {
  TRY(padded(floats(300), floats(300), floats(21), 300, 10));
  TRY(clamped(floats(2000), floats(2000), 200, 10, 2));
}
