// A loop over a constant table of indices unrolls, if that moves an array to registers.
// RUN: %together %s | FileCheck %s --implicit-check-not=unrolled
#include "nests.h"

#define ROUND 0, 1, 2, 3, 1, 2, 3, 4
static const uint8_t steps[] = {ROUND, ROUND, ROUND, ROUND, ROUND, ROUND, ROUND, ROUND};
uint8_t changing[] = {ROUND, ROUND, ROUND, ROUND, ROUND, ROUND, ROUND, ROUND};

#define SORT(table)                                                            \
  int window[5];                                                               \
  FOR(k, 0, 4) window[k] = in[i + k];                                          \
  for (unsigned s = 0; s < sizeof table; s += 2)                               \
    if (window[table[s]] > window[table[s + 1]]) {                             \
      int larger = window[table[s]];                                           \
      window[table[s]] = window[table[s + 1]], window[table[s + 1]] = larger;  \
    }

// CHECK: median: is unrolled, so that `window` stays in registers
NEST void median(int *out, const int *in, long n) {
  for (long i = 0; i < n; i++) {
    SORT(steps)
    out[i] = window[2];
  }
}

NEST void any_rank(int *out, const int *in, long n, long rank) {
  for (long i = 0; i < n; i++) {
    SORT(steps)
    out[i] = window[rank];
  }
}

NEST void variable_table(int *out, const int *in, long n) {
  for (long i = 0; i < n; i++) {
    SORT(changing)
    out[i] = window[2];
  }
}

EDGES {
  FOR_COUNT(n) {
    TRY(median(ints(n), ints(n + 4), n));
    TRY(any_rank(ints(n), ints(n + 4), n, n % 5));
    TRY(variable_table(ints(n), ints(n + 4), n));
  }
}
TYPICAL {}
