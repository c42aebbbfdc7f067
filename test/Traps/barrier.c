// Threads with different bounds would wait at different copies of a barrier.
// RUN: %clang -O2 -Rpass=froe -Rpass-missed=froe -mllvm -froe-force -S %s -o %t.s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

__attribute__((convergent)) void barrier(void);

void reduce(int *shared, long thread, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: threads must run this loop together
  for (long i = 0; i < n; i++) {
    if (i < thread)
      shared[thread] += shared[i];
    barrier();
  }
}
