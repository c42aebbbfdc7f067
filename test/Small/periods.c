// A key with a short period is spread over a vector.
// RUN: %together %s | FileCheck %s --implicit-check-not=together
#include "nests.h"

// CHECK: mask: runs together, with a repeating pattern in a vector
NEST void mask(uint8_t *out, const uint8_t *in, const uint8_t *key, long n, unsigned phase) {
  for (long i = 0; i < n; i++)
    out[i] = in[i] ^ key[(i + phase) & 3];
}

// The phase of a counter that wraps, or is negative, does not repeat.
// CHECK: thirds: runs together, with a repeating pattern
NEST void thirds(float *out, const float *gain, unsigned first, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    out[i] *= gain[(first + i) % 3];
}

// CHECK: around_zero: runs together, with a repeating pattern
NEST void around_zero(int *out, const int *table, int first, int last) {
  for (int x = first; x < last; x++)
    *out++ += table[x % 4];
}

// CHECK: cursor: runs together, with a repeating pattern
NEST unsigned cursor(uint8_t *data, const uint8_t *key, long n) {
  unsigned at = 0;
  for (long i = 0; i < n; i++) {
    data[i] ^= key[at];
    if (++at == 8)
      at = 0;
  }
  return at;
}

struct Masker {
  uint8_t key[4];
  size_t phase;
};

// CHECK: in_memory: runs together, with a repeating pattern
NEST void in_memory(struct Masker *m, uint8_t *out, long n) {
  for (long i = 0; i < n; i++)
    out[i] ^= m->key[m->phase++ & 3];
}

NEST void updates_key(uint8_t *state, const uint8_t *in, long n) {
  for (long i = 0; i < n; i++)
    state[i & 3] += in[i];
}

NEST unsigned starts_anywhere(uint8_t *data, const uint8_t *key, long n, unsigned at) {
  for (long i = 0; i < n; i++, at = (at + 1) & 3)
    data[i] ^= key[at];
  return at;
}

EDGES {
  FOR(n, 0, 135) {
    uint8_t *all;
    TRY(mask(bytes(n), bytes(n), bytes(4), n, n / 3));
    FOR(shift, -2, 2) TRY(all = bytes(n + 4) + 2, mask(all + shift, all, bytes(4), n, 1));
    TRY(all = bytes(n + 4), mask(all, bytes(n), all + n / 2, n, 1));
    TRY(thirds(floats(n), floats(3), n, n));
    TRY(thirds(floats(n), floats(3), -40, n));
    TRY(around_zero(ints(n), ints(7) + 3, -37, n - 37));
    TRY(note(cursor(bytes(n), bytes(n < 8 ? n : 8), n)));
    TRY(in_memory((struct Masker *)bytes(sizeof(struct Masker)), bytes(n), n));
    TRY(all = bytes(160), in_memory((struct Masker *)(all + 64), all, n));
    TRY(updates_key(bytes(4), bytes(n), n));
    TRY(note(starts_anywhere(bytes(n), bytes(8), n, n % 8)));
  }
}
TYPICAL {
  uint8_t *all;
  TRY(all = bytes(500), mask(all, all, bytes(4), 500, 0));
  TRY(thirds(floats(500), floats(3), 0, 500));
  TRY(around_zero(ints(500), ints(4), 0, 500));
  TRY(cursor(bytes(500), bytes(8), 500));
  TRY(in_memory((struct Masker *)bytes(sizeof(struct Masker)), bytes(500), 500));
}
