// Lanes that compare pointers with one base made LLVM 22's InstCombine write invalid IR.
//
// REQUIRES: x86_64
// RUN: env FROE_OPTIONS="-froe-force -froe-verify" clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code \
// RUN:   -Rpass=froe -c %s -o %t.o 2>&1 | FileCheck %s

unsigned long hide(unsigned long);

// CHECK: iterations at once
void fill(const unsigned char *marks, unsigned long place, long n, long m) {
  long *last = (long *)hide(place + 8 * m);
  double *room = (double *)hide(place);
  for (long i = 0; i < n; i++) {
    if (marks[i]) *last = i;
    room[i] = i;
  }
}
