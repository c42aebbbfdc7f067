// Rows and matrices look much like channels, but get no copies.
// RUN: %together %s | FileCheck %s --allow-empty --implicit-check-not="has a copy"
#include "nests.h"

NEST void times_vector(float *out, const float *m, const float *v, long rows, long n) {
  for (long r = 0; r < rows; r++) {
    float sum = 0;
    for (long k = 0; k < n; k++)
      sum += m[r * n + k] * v[k];
    out[r] = sum;
  }
}

NEST void square(int *m, const int *v, long n) {
  for (long r = 0; r < n; r++)
    for (long k = 0; k < n; k++)
      m[r * n + k] += v[r];
}

NEST void neighbours(int *out, const int *in, const int *gain, long h, long w) {
  for (long y = 0; y < h; y++)
    for (long x = 0; x < w; x++)
      out[y * w + x] = (in[y * w + x] + in[y * w + x + 1]) * gain[y];
}

NEST void pitched(int *out, const int *in, const int *gain, long h, long w, long pitch) {
  for (long y = 0; y < h; y++)
    for (long x = 0; x < w; x++)
      out[y * w + x] = in[y * pitch + x] * gain[y];
}

NEST void row_above(int *a, long h, long w) {
  for (long y = 1; y < h; y++)
    for (long x = 0; x < w; x++)
      a[y * w + x] += a[(y - 1) * w + x] ^ x;
}

NEST void match(uint8_t *out, long n, long distance) {
  for (long i = distance; i < n; i++)
    out[i] = out[i - distance];
}

NEST void calls(uint8_t *out, const uint8_t *alpha, int pixels, int channels) {
  for (int p = 0; p < pixels; p++)
    for (int c = 0; c < channels; c++)
      note(out[p * channels + c] += alpha[p]);
}

EDGES {
  FOR(n, 0, 5) {
    TRY(times_vector(floats(9), floats(9 * n), floats(n), 9, n));
    TRY(square(ints(n * n), ints(n), n));
    TRY(neighbours(ints(9 * n), ints(9 * n + 1), ints(9), 9, n));
    TRY(pitched(ints(9 * n), ints(63), ints(9), 9, n, 7));
    TRY(row_above(ints(9 * n), 9, n));
    TRY(match(bytes(40), 40, n));
    TRY(calls(bytes(9 * n), bytes(9), 9, n));
  }
}
TYPICAL {}
