// Counts the lines of a text, in a size_t.
#include "harness.h"
KERNEL size_t lines(const uint8_t *text, size_t n) {
  size_t count = 0;
#ifndef HAND
  for (size_t i = 0; i < n; i++) count += text[i] == '\n';
#else
  for (size_t first = 0; first < n; first += 65280) {
    uint16_t part = 0;
    for (size_t i = first, end = MIN(n, first + 65280); i < end; i++) part += text[i] == '\n';
    count += part;
  }
#endif
  return count;
}
static uint8_t *text; static int64_t *result; static int size;
static void setup(int n) { text = bytes(size = n), result = longs(1); }
static void run(void) { *result = lines(text, size); }
BENCH(8000)
