// Channels that are treated alike run as one row, unless one is stored where another is loaded.
// RUN: %together %s | FileCheck %s --implicit-check-not="like channels"
#include "nests.h"

// CHECK: darken: runs its 3 like channels as one row of elements
NEST void darken(uint8_t *out, const uint8_t *in, long n, int by) {
  for (long p = 0; p < n; p++) {
    uint8_t r = in[3 * p], g = in[3 * p + 1], b = in[3 * p + 2];
    out[3 * p + 2] = b * by >> 8, out[3 * p] = r * by >> 8, out[3 * p + 1] = g * by >> 8;
  }
}

// CHECK: widen: runs its 2 like channels
NEST void widen(int16_t *out, const uint8_t *in, long n) {
  for (long p = 0; p < n; p++) {
    uint8_t left = in[2 * p], right = in[2 * p + 1];
    out[2 * p] = left * 3, out[2 * p + 1] = right * 3;
  }
}

// CHECK: packed: runs its 3 like channels
NEST void packed(uint8_t *out, const uint8_t *in, long n) {
  for (long p = 0; p < n; p++) {
    uint8_t own[3];
    __builtin_memcpy(own, in + 3 * p, 3);
    FOR(c, 0, 2) own[c] = own[c] * own[c] >> 8;
    __builtin_memcpy(out + 3 * p, own, 3);
  }
}

NEST void swap(uint8_t *out, const uint8_t *in, long n) {
  for (long p = 0; p < n; p++) {
    uint8_t left = in[2 * p], right = in[2 * p + 1];
    out[2 * p] = right / 3, out[2 * p + 1] = left / 3;
  }
}

NEST void unlike(uint8_t *out, const uint8_t *in, long n) {
  for (long p = 0; p < n; p++)
    out[2 * p] = in[2 * p] / 3, out[2 * p + 1] = in[2 * p + 1] / 5;
}

NEST void skips_alpha(uint8_t *out, const uint8_t *in, long n) {
  for (long p = 0; p < n; p++)
    FOR(c, 0, 2) out[4 * p + c] = in[4 * p + c] / 3;
}

EDGES {
  FOR_COUNT(n) {
    TRY(darken(bytes(3 * n), bytes(3 * n), n, 200));
    TRY(widen((int16_t *)bytes(4 * n), bytes(2 * n), n));
    FOR(shift, -5, 5) {
      uint8_t *in;
      TRY(in = bytes(4 * n + 10) + 5, darken(in + shift, in, n, 200));
      TRY(in = bytes(4 * n + 20) + 10, widen((int16_t *)in + shift, in, n));
      TRY(in = bytes(4 * n + 10) + 5, packed(in + shift, in, n));
      TRY(in = bytes(4 * n + 10) + 5, swap(in + shift, in, n));
      TRY(in = bytes(4 * n + 10) + 5, unlike(in + shift, in, n));
      TRY(in = bytes(4 * n + 10) + 5, skips_alpha(in + shift, in, n));
    }
  }
}
TYPICAL {}
