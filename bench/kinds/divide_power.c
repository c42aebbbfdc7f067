// The powers of a number modulo a run-time modulus, in 64 bits.
#include "harness.h"
KERNEL void powers(uint64_t *out, int n, uint64_t base, uint64_t modulus) {
  uint64_t x = 1;
#ifndef HAND
  for (int i = 0; i < n; i++) out[i] = x = x * base % modulus;
#else
  int bits = 64 - __builtin_clzll(modulus - 1);
  uint64_t scale = ((unsigned __int128)((1ull << bits) - modulus) << 64) / modulus + 1;
  for (int i = 0; i < n; i++) {
    uint64_t p = x * base, high = (unsigned __int128)p * scale >> 64;
    out[i] = x = p - ((((p - high) >> 1) + high) >> (bits - 1)) * modulus;
  }
#endif
}
static uint64_t *out; static int size;
static void setup(int n) { size = n, out = (uint64_t *)longs(n); }
static void run(void) { powers(out, size, 48271, 2147483647); }
BENCH(2000)
