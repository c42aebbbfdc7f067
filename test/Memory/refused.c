// A location stays in memory if something unknown may touch it, and a remark says what.
// RUN: %clang -O2 -Rpass=froe -Rpass-missed=froe -g -S %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=remark:

void unknown(void);

void with_call(char *out, const long *n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: `*n` stays in memory, because a call may use it
  for (long i = 0; i < *n; i++) {
    out[i] = 1;
    unknown();
  }
}

void with_volatile(volatile char *out, const long *n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: `*n` stays in memory, because the loop has a volatile or atomic operation
  for (long i = 0; i < *n; i++)
    out[i] = 1;
}

void scattered(char *out, const long *where, const long *n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: `*n` stays in memory, because `out[{{.*}}]` may overlap it
  for (long i = 0; i < *n; i++)
    out[where[i]] = 1;
}
