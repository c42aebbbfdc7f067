// Each flag is made from all three of the step before, so there are 3^48 paths through the condition.
// The analysis visits each part once, well within its budget. With a budget that is too small, the
// loop is left alone with a remark.
//
// RUN: clang -O2 %load -mllvm -froe-steps=200000 -Rpass-missed=froe -c %s -o %t.o 2>&1 | count 0
// RUN: clang -O2 %load -mllvm -froe-steps=500 -Rpass-missed=froe -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: loop left alone: analyzing the loop would take too long

#define N 48
void hit(long);
void scan(const unsigned char *s, long n) {
  for (long i = 0; i < n; i++) {
    _Bool a = s[i] > 1, b = s[i] > 2, c = s[i] & 1;
#pragma clang loop unroll(full)
    for (int j = 1; j < N; j++) {
      unsigned char k = s[i + j];
      _Bool x = (a & (k == 'a')) | (b & (k > 'p')) | (c & (k < '0'));
      _Bool y = (a & (k > 'f')) | (b & (k == 'b')) | (c & (k < 'A'));
      _Bool z = (a & (k < 'x')) | (b & (k > '9')) | (c & (k == 'c'));
      a = x, b = y, c = z;
    }
    if (a)
      hit(i);
  }
}
