// Bounds, null and negative-index checks leave the loop, however they fail.
// RUN: env FROE_OPTIONS=-froe-force %compare %s | FileCheck %s
#include "trial.h"

// CHECK: returns_error: split; vector loop; tests: none
int returns_error(int *restrict to, size_t room, const int *from, size_t size, size_t n) {
  for (size_t i = 0; i < n; i++) {
    if (!from)
      return 1;
    if (i >= size)
      return 2;
    if (i >= room)
      return 3;
    to[i] = from[i] + 1;
  }
  return 0;
}

// CHECK: from_the_end: split; vector loop; tests: none
void from_the_end(int *items, long size, long first, long last) {
  for (long i = first; i < last; i++) {
    long at = i < 0 ? i + size : i;
    if ((size_t)at >= (size_t)size)
      fail(i, size);
    items[at] += 5;
  }
}

// CHECK: rejoins: split; vector loop; tests: none
void rejoins(int *items, int size, int n) {
  for (int i = 0; i < n; i++) {
    if (__builtin_expect(i >= size, 0))
      note(i + items[0]);
    items[i] -= 3;
  }
}

EDGES {
  FOR(size, 0, 32) {
    FOR(room, 19, 21) TRY(note(returns_error(ints(room), room, ints(size), size, 30)));
    TRY(note(returns_error(ints(size), size, 0, size, size)));
    FOR(first, -3, 1) TRY(from_the_end(ints(size), size, first * 9, 25));
    TRY(rejoins(ints(30), size, 30));
  }
}
TYPICAL {
  TRY(note(returns_error(ints(999), 999, ints(999), 999, 999)));
  TRY(from_the_end(ints(999), 999, 0, 999));
  TRY(rejoins(ints(999), 999, 999));
}
