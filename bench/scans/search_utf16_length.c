// The length of a terminated UTF-16 string, for which C has no function.
#include "harness.h"

KERNEL size_t length16(const uint16_t *s) {
  size_t n = 0;
#ifdef HAND
  typedef VECTOR(uint16_t, 16) u16x16;
  for (; (uintptr_t)&s[n] % 32; n++)
    if (!s[n]) return n;
  for (;; n += 16) {
    uint32_t found = MASK32(AT(u16x16, &s[n]) == 0);
    if (found) return n + __builtin_ctz(found) / 2;
  }
#endif
  while (s[n] != 0) ++n;
  return n;
}

static uint16_t *text;
static int64_t *length;
static void setup(int n) {
  text = (uint16_t *)shorts(n + 1), length = longs(1);
  for (int i = 0; i < n; i++) text[i] += 32;
  text[n] = 0;
}
static void run(void) { *length = length16(text); }
BENCH(1500)
