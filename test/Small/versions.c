// A nest gets a copy for each likely value of a count, a stride or a distance.
// RUN: %together %s | FileCheck %s
// RUN: %together %s -froe-small=false | FileCheck %s --allow-empty --check-prefix=OFF
// OFF-NOT: has a copy
#include "nests.h"

// CHECK: blend: has a copy for when `channels` is 1, 2, 3 or 4
NEST void blend(uint8_t *out, const uint8_t *alpha, int pixels, int channels) {
  for (int p = 0; p < pixels; p++)
    for (int c = 0; c < channels; c++)
      out[p * channels + c] = out[p * channels + c] * alpha[p] >> 8;
}

// CHECK: pool: has a copy for when `side` is 2 or 3
NEST int pool(int *out, const int *in, int n, int side) {
  int m = n / side, last = -1;
  for (int y = 0; y < m; y++)
    for (int x = 0; x < m; x++) {
      int sum = 0;
      for (int v = 0; v < side; v++)
        for (int u = 0; u < side; u++)
          sum += in[(y * side + v) * n + x * side + u];
      out[y * m + x] = last = sum / side;
    }
  return last;
}

// CHECK: delta: has a copy for when `step` is 1, 2, 3 or 4
NEST void delta(uint8_t *row, long n, long step) {
  for (long i = step; i < n; i++)
    row[i] += row[i - step];
}

// CHECK: channel: has a copy for when `step` is 2, 3 or 4
NEST void channel(uint8_t *out, const uint8_t *in, long n, long step) {
  for (long i = 0; i < n; i++)
    out[i] = in[i * step];
}

// CHECK: compared: has a copy for when `dims` is 6
NEST void compared(double *out, const double *in, long n, long dims) {
  if (dims == 6)
    note(6);
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (long d = 0; d < dims; d++)
      sum += in[i * dims + d];
    out[i] = sum;
  }
}

// Each copy has an array of its own, and a check fails where it did.
// CHECK: checked: has a copy for when `n` is 1, 2, 3 or 4
NEST void checked(uint8_t *out, const uint8_t *in, long width, long n, long size) {
  for (long x = 0; x < width; x++) {
    unsigned held[4];
    for (long c = 0; c < n; c++) {
      if (x * n + c >= size)
        fail(x, c);
      held[c] = in[x * n + c];
    }
    for (long c = 0; c < n; c++)
      out[x * n + c] = held[n - 1 - c];
  }
}

EDGES {
  FOR_COUNT(n) FOR(small, 0, 7) {
    TRY(blend(bytes(n * small), bytes(n), n, small));
    uint8_t *both;
    TRY(both = bytes(n * small + n), blend(both, both + small, n, small));
    TRY(delta(bytes(n), n, small));
    TRY(channel(bytes(n), bytes(n ? (n - 1) * small + 1 : 0), n, small));
    TRY(compared(doubles(n), doubles(n * small), n, small));
    if (small)
      TRY(note(pool(ints(n * n), ints(n * n), n, small)));
    FOR(missing, 0, small > 4 ? -1 : 5)
      TRY(checked(bytes(n * small), bytes(n * small), n, small, n * small - missing));
  }
}
TYPICAL {}
