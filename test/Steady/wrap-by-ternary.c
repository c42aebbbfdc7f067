// A position that a test sends back to the start moves steadily in between.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: mix: split; vector loop; tests: none
int mix(int *restrict out, const int *table, int at, int size, int n) {
  for (int i = 0; i < n; i++) {
    out[i] += table[at];
    at = at + 1 == size ? 0 : at + 1;
  }
  return at;
}

// CHECK: delay: split; vector loop; tests: none
size_t delay(int *restrict line, int *restrict io, size_t at, size_t size, size_t n) {
  while (n--) {
    int old = line[at];
    line[at] = *io;
    *io++ = old;
    if (++at >= size)
      at -= size;
  }
  return at;
}

EDGES {
  FOR(size, 1, 20) FOR(at, 0, size - 1) {
    TRY(note(mix(ints(50), ints(size), at, size, 50)));
    TRY(note(delay(ints(size), ints(50), at, size, 50)));
  }
}
TYPICAL {
  TRY(note(mix(ints(2000), ints(300), 7, 300, 2000)));
  TRY(note(delay(ints(300), ints(2000), 7, 300, 2000)));
}
