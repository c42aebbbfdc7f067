// `from` and `to` differ in each iteration, but one iteration reads what the one before has stored.
// Alias analysis says otherwise for two phis in LLVM 19, and for the hint in every version.
//
// RUN: clang -O0 %s -o %t && %t > %t.expected
// RUN: for hint in '' -DHINT; do for flags in '' -froe-force; do \
// RUN:   froe-cc -O2 $hint $flags -fverify-intermediate-code %s -o %t && %t | diff %t.expected - || exit 1; done; done

#include <stdio.h>
#define N 256
float even[N], odd[N], seen[N], terms[N * N];
int is_odd[N];

__attribute__((noinline)) void take_turns(int n, int count) {
  for (long i = 1; i < n; i++) {
    float *from, *to, sum;
    if (is_odd[i]) {
      from = even, to = odd, seen[i] = sum = 1;
    } else {
      from = odd, to = even, sum = terms[i] / terms[i + 1];
    }
#ifdef HINT
    __builtin_assume_separate_storage(from, to);
#endif
    sum += from[i - 1];
    for (long k = 0; k < count; k++) sum = sum * 0.5f + terms[k * N + i];
    to[i] = sum;
  }
}

int main(void) {
  volatile int n = 200, count = 12;
  for (int i = 0; i < N * N; i++) terms[i] = i % 7 + 1;
  for (int i = 0; i < N; i++) is_odd[i] = i & 1;
  take_turns(n, count);
  for (int i = 0; i < N; i++) printf("%a %a\n", even[i], odd[i]);
}
