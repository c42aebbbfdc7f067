// The next 00 00 01 in a video stream.
#include "harness.h"

KERNEL const uint8_t *start_code(const uint8_t *p, const uint8_t *end) {
#ifdef HAND
  for (; end - p >= 34; p += 32) {
    uint32_t found = MASK32((AT(u8x32, p) | AT(u8x32, p + 1) | (AT(u8x32, p + 2) ^ 1)) == 0);
    if (found) return p + __builtin_ctz(found);
  }
#endif
  for (; p + 2 < end; p++)
    if (p[0] == 0 && p[1] == 0 && p[2] == 1) return p;
  return end;
}

static uint8_t *stream;
static int64_t *total;
static int size;
static void setup(int n) {
  size = n, stream = bytes(n + 3), total = longs(1);
  for (int i = 5; i + 2 < n; i += 1500) stream[i] = stream[i + 1] = 0, stream[i + 2] = 1;
}
static void run(void) {
  *total = 0;
  for (const uint8_t *p = stream; (p = start_code(p, stream + size)) != stream + size; p++) *total += p - stream;
}
BENCH(12000)
