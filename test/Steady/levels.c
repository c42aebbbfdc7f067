// Only -O2 and -O3 run Froe, and not on functions that ask to be small or as written.
// RUN: %clang -O2 -Rpass=froe -S %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %clang -O3 -Rpass=froe -S %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: for level in -O0 -O1 -Os -Oz; do \
// RUN:   clang $level -S %s -o %t.without.s && %clang $level -S %s -o %t.with.s && \
// RUN:   diff %t.without.s %t.with.s || exit 1; \
// RUN: done

#define BODY                                                                   \
  for (int i = 0; i < n; i++)                                                  \
    out[i] = in[i] + (i + 2 < n ? in[i + 2] : 0);

// CHECK: levels.c:[[@LINE+1]]:{{.*}} remark: the steady loop runs without
void ordinary(int *restrict out, const int *in, int n) { BODY }
__attribute__((optnone)) void as_written(int *restrict out, const int *in, int n) { BODY }
__attribute__((minsize)) void small(int *restrict out, const int *in, int n) { BODY }
