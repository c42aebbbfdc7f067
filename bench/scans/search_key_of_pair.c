// Looks a key up in an array of pairs.
#include "harness.h"

struct entry { int key, value; };

KERNEL int lookup(const struct entry *table, int count, int key) {
  int i = 0;
#ifdef HAND
  for (; i + 8 <= count; i += 8)
    if (MASK32((AT(i32x8, &table[i]) == key) | (AT(i32x8, &table[i + 4]) == key)) & 0x0f0f0f0f) break;
#endif
  for (; i < count; i++)
    if (table[i].key == key) return table[i].value;
  return -1;
}

static struct entry *table;
static int *value, size;
static void setup(int n) {
  size = n, table = (struct entry *)ints(2 * n), value = ints(1);
  if (n) table[n - 1 - n / 5].key = 4242;
}
static void run(void) { *value = lookup(table, size, 4242); }
BENCH(1500)
