// The last directory separator of a long path, from the end backwards.
#include "harness.h"

KERNEL const char *base_name(const char *path, size_t length) {
  const char *p = path + length;
#ifdef HAND
  for (; p - path >= 32; p -= 32) {
    u8x32 block = AT(u8x32, p - 32);
    uint32_t found = MASK32((block == '/') | (block == '\\'));
    if (found) return p - __builtin_clz(found);
  }
#endif
  while (p > path && p[-1] != '/' && p[-1] != '\\') --p;
  return p;
}

static char *path;
static int64_t *where;
static int size;
static void setup(int n) {
  size = n, path = (char *)bytes(n), where = longs(1);
  for (int i = 0; i < n; i++) path[i] = i == n / 9 ? '/' : 'a' + next_random() % 26;
}
static void run(void) { *where = base_name(path, size) - path; }
BENCH(900)
