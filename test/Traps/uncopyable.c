// Some code must exist only once, or is the target of an address that a copy would not have.
// RUN: %clang -O2 -Rpass=froe -Rpass-missed=froe -mllvm -froe-force -S %s -o %t.s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

__attribute__((noduplicate)) void once(void);

void no_duplicate(int *out, long m, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: the loop holds code that may not be copied
  for (long i = 0; i < n; i++) {
    once();
    if (i < m)
      out[i]++;
  }
}

void asm_goto(int *out, long m, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: the loop holds code that may not be copied
  for (long i = 0; i < n; i++) {
    asm goto("" : : : : skip);
    if (i < m)
      out[i]++;
  skip:;
  }
}

void computed_goto(int *out, long m, long n) {
  static void *const targets[] = {&&add, &&clear, &&next};
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: the loop holds code that may not be copied
  for (long i = 0; i < n; i++) {
    goto *targets[out[i]];
  add:
    if (i < m)
      out[i + n]++;
  clear:
    out[i] = 0;
  next:;
  }
}
