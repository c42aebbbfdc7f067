// Masks bytes in place with a key whose index wraps.
#include "harness.h"

KERNEL void mask(uint8_t *data, size_t count, const uint8_t *key) {
#ifdef HAND
  uint8_t spread[32];
  for (int i = 0; i < 32; i++) spread[i] = key[i % 16];
  for (; count >= 32; count -= 32, data += 32) AT(u8x32, data) ^= AT(u8x32, spread);
#endif
  for (unsigned at = 0; count; count--, at = (at + 1) % 16) *data++ ^= key[at];
}

static uint8_t *data, *key;
static int size;
static void setup(int n) { size = n, data = bytes(n), key = bytes(16); }
static void run(void) { mask(data, size, key); }
BENCH(4000)
