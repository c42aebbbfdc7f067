// Elements, sums and counters of different sizes.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: blur_bytes: runs together, as vectors
NEST void blur_bytes(uint8_t *out, const uint8_t *in, unsigned n, unsigned count) {
  for (unsigned i = 0; i < n; i++) {
    float sum = 0;
    for (unsigned k = 0; k < count; k++)
      sum += in[i + k] * 0.3f;
    out[i] = sum / count;
  }
}

// CHECK: precise: runs together, as vectors
NEST void precise(float *out, const int16_t *in, const float *taps, int n, int count) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int k = 0; k < count; k++)
      sum += (double)taps[k] * in[i + k];
    out[i] = sum;
  }
}

// CHECK: hashes: runs together
NEST void hashes(uint16_t *out, const uint8_t *in, long n, uint8_t count) {
  for (long i = 0; i < n; i++) {
    uint16_t hash = 0;
    for (uint8_t k = 0; k != count; k++)
      hash = (hash ^ in[i + k]) * 31;
    out[i] = hash;
  }
}

// The index wraps from 2^32 - 1 to zero.
NEST void wrapping(float *out, const float *below_wrap, const float *in, unsigned first, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++) {
      unsigned at = first + i + k;
      sum += (at >> 31 ? below_wrap : in)[at];
    }
    out[i] = sum;
  }
}

// With a negative step, the counter goes the long way round.
// CHECK: any_step: runs together
NEST void any_step(float *out, const float *in, long n, uint8_t end, int8_t step) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    const float *from = in + i;
    for (uint8_t k = 0; k != end; k += step)
      sum += *from++ / 256;
    out[i] = sum;
  }
}

PLAIN static void all(long n, long count) {
  TRY(blur_bytes(bytes(n), bytes(n + count - 1), n, count));
  TRY(precise(floats(n), (int16_t *)bytes(2 * (n + count - 1)), floats(count), n, count));
  TRY(hashes((uint16_t *)bytes(2 * n), bytes(n + count - 1), n, count));
}
EDGES {
  FOR_COUNT(n) FOR(count, 1, 3) all(n, count);
  all(70, 255);
  FOR(step, -1, 0) {
    float *both = floats(300);
    TRY(any_step(both + 100, both, 40, 20, step | 1));
  }
  FOR(before, 0, 40) TRY(wrapping(floats(40), floats(before) + before - (1L << 32), floats(42), -before, 40, 3));
}
TYPICAL {
  all(200, 20);
  TRY(any_step(floats(200), floats(240), 200, 120, 3));
}
