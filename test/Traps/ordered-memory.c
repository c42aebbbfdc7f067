// Another thread may change a value at a fence, an atomic or a volatile access,
// and a call may free it. Nothing is reused across them.
// RUN: %clang -O2 -Rpass=froe -mllvm -froe-force -S %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=remark:

#define LOOP(name, between)                                                    \
  void name(unsigned *y, const unsigned *k, int *flag, long n) {               \
    for (long i = 2; i < n; i++) {                                             \
      y[i] = y[i - 1] * *k + y[i - 2];                                         \
      between;                                                                 \
    }                                                                          \
  }

void release(void);

// CHECK: :[[@LINE+1]]:1: remark: the steady loop runs without
LOOP(unordered, )
LOOP(fenced, __atomic_thread_fence(__ATOMIC_SEQ_CST))
LOOP(acquires, __atomic_load_n(flag, __ATOMIC_ACQUIRE))
LOOP(polls, *(volatile int *)flag)
LOOP(calls, release())
