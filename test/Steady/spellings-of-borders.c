// The same borders, written in other ways.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: by_continue: split; vector loop; tests: none
void by_continue(short *restrict out, const short *in, unsigned n) {
  unsigned i = 0;
  while (i != n) {
    unsigned at = i++;
    if (at < 2)
      continue;
    if (n - at <= 2)
      continue;
    out[at] = in[at - 2] + in[at + 2];
  }
}

// CHECK: by_sign_bit: split; vector loop; tests: none
void by_sign_bit(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++) {
    int left = i - 3;
    out[i] = in[left & ~(left >> 31)] + 1;
  }
}

// CHECK: by_bitwise_or: split; vector loop; tests: none
void by_bitwise_or(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = ((i - 2) | (n - 3 - i)) < 0 ? 0 : in[i - 2] + in[i + 2];
}

// CHECK: by_pointer_choice: split; vector loop; tests: none
void by_pointer_choice(int *restrict out, const int *in, int n) {
  static const int zero = 0;
  for (int i = 0; i < n; i++) {
    const int *right = i + 2 < n ? &in[i + 2] : &zero;
    out[i] = *right - in[i];
  }
}

// CHECK: by_floored_remainder: split; vector loop; tests: none
void by_floored_remainder(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[((i - 2) % n + n) % n] + 1;
}

PLAIN void all(long n) {
  TRY(by_continue((short *)bytes(2 * n), (short *)bytes(2 * n), n));
#define CALL(f) TRY(f(ints(n), ints(n), n))
  CALL(by_sign_bit); CALL(by_bitwise_or);
  CALL(by_pointer_choice); CALL(by_floored_remainder);
}
EDGES { FOR(n, 0, 30) all(n); }
TYPICAL { all(999); }
