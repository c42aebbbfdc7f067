// Loops that each fit the budget stop being copied once their function's is spent.
// RUN: %clang -O2 -Rpass=froe -Rpass-missed=froe -mllvm -froe-growth=150 -S %s -o %t.s 2>&1 | FileCheck %s

#define LOOP                                                                   \
  for (long i = 0; i < n; i++)                                                 \
    out[i] += i + 2 < n ? in[i + 2] : 0;                                       \
  n = next();
#define FIVE(x) x x x x x

long next(void);

void many(int *restrict out, const int *in, long n) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} remark: the steady loop runs without
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: loop left alone: copying the loop would exceed the growth budget
  FIVE(FIVE(LOOP LOOP))
}

// CHECK: :[[@LINE+1]]:{{.*}} remark: the steady loop runs without
void fresh_budget(int *restrict out, const int *in, long n) { LOOP }
