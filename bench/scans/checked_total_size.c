// Adds up sizes, and reports an overflow.
#include "harness.h"

KERNEL bool total_size(const uint64_t *sizes, size_t n, uint64_t *result) {
  uint64_t total = 0;
  size_t i = 0;
#ifdef HAND
  for (; i + 32 <= n && total >> 63 == 0; i += 32) {
    uint64_t part = 0, bits = 0;
    for (int k = 0; k < 32; k++) part += sizes[i + k], bits |= sizes[i + k];
    if (bits >> 58) break;
    total += part;
  }
#endif
  for (; i < n; i++)
    if (__builtin_add_overflow(total, sizes[i], &total)) return false;
  *result = total;
  return true;
}

static uint64_t *sizes, *result;
static int size;
static void setup(int n) {
  size = n, sizes = (uint64_t *)longs(n), result = (uint64_t *)longs(2);
  if (n == 33) sizes[20] = -1;
}
static void run(void) { result[1] = total_size(sizes, size, result); }
BENCH(3000)
