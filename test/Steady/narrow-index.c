// An index that wraps in a narrow type is wide and affine until it does.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: keystream: split; vector loop; tests: none
void keystream(unsigned char *restrict text, const unsigned char *key, uint8_t at, long n) {
  for (long i = 0; i < n; i++)
    text[i] ^= key[at++];
}

// CHECK: window: split; vector loop; tests: none
void window(unsigned char *restrict out, const unsigned char *history, unsigned from, int n) {
  for (int i = 0; i < n; i++)
    out[i] = history[(uint16_t)(from + i)] + 1;
}

EDGES {
  FOR(at, 220, 256) TRY(keystream(bytes(300), bytes(256), at, 300));
  FOR(back, 0, 5) TRY(window(bytes(40), bytes(65536), -8 * back, 40));
}
TYPICAL {
  TRY(keystream(bytes(3000), bytes(256), 9, 3000));
  TRY(window(bytes(3000), bytes(65536), 65000, 3000));
}
