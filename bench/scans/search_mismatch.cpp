// Where two recordings first differ, by std::mismatch.
#include <algorithm>
#include <span>
#include "harness.h"

KERNEL size_t first_difference(std::span<const int16_t> a, std::span<const int16_t> b) {
  size_t from = 0;
#ifdef HAND
  for (; from + 16 <= std::min(a.size(), b.size()); from += 16)
    if (uint32_t differ = MASK32(AT(u8x32, &a[from]) != AT(u8x32, &b[from]))) return from + __builtin_ctz(differ) / 2;
#endif
  return std::mismatch(a.begin() + from, a.end(), b.begin() + from, b.end()).first - a.begin();
}

static int16_t *a, *b;
static int64_t *where;
static size_t size;
static void setup(int n) {
  size = n, a = shorts(n), b = shorts(n + 2), where = longs(1);
  std::copy_n(a, n, b);
  if (n > 4) b[n - n / 5] ^= 1;
}
static void run() { *where = first_difference({a, size}, {b, size + 2}); }
BENCH(3000)
