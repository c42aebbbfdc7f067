// UBSan's checks leave the steady loop, and it reports the same places and values.
// RUN: clang -O2 -fsanitize=signed-integer-overflow,array-bounds %s -o %t.without
// RUN: %clang -O2 -fsanitize=signed-integer-overflow,array-bounds -Rpass=froe %s -o %t.with 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: unset LD_PRELOAD
// RUN: %t.without > %t.expected 2>&1
// RUN: %t.with > %t.got 2>&1
// RUN: diff %t.expected %t.got
// RUN: FileCheck %s < %t.got

int printf(const char *, ...);
struct { int items[100], spare[20]; } table;

__attribute__((noinline)) void number(int first, int n) {
  // REMARK: :[[@LINE+1]]:3: remark: the steady loop runs without
  for (int i = 0; i < n; i++)
    // CHECK: :[[@LINE+2]]:{{.*}} signed integer overflow: 2147483600 + 48
    // CHECK: :[[@LINE+1]]:{{.*}} index 100 out of bounds
    table.items[i] = first + i;
}

volatile int first = 2147483600, n = 110;

int main(void) {
  number(first, n);
  for (int i = 0; i < 100; i++)
    printf("%d\n", table.items[i]);
}
