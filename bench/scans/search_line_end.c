// Counts the lines of a terminated text, whose lines are some 200 bytes long. There is no bound.
#include "harness.h"

KERNEL const char *line_end(const char *s) {
#ifdef HAND
  const char *block = (const char *)((uintptr_t)s & -32);
  for (uint32_t live = -1U << (s - block);; block += 32, live = -1U) {
    u8x32 c = AT(u8x32, block);
    uint32_t found = MASK32((c == 0) | (c == '\n') | (c == '\r')) & live;
    if (found) return block + __builtin_ctz(found);
  }
#else
  while (*s && *s != '\n' && *s != '\r') s++;
  return s;
#endif
}

static char *text;
static int64_t *lines;
static void setup(int n) {
  text = (char *)bytes(n + 1), lines = longs(1);
  for (int i = 0; i < n; i++) text[i] = next_random() % 200 ? 'a' + next_random() % 26 : '\n';
  text[n] = 0;
}
static void run(void) {
  *lines = 0;
  for (const char *s = text; *(s = line_end(s)); s++) *lines += s - text;
}
BENCH(20000)
