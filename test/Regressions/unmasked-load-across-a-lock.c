// Without its condition, LLVM would hoist this load over the call that hands it to another thread.
//
// RUN: clang -O2 -pthread %load -mllvm -froe-force %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 20 30

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
atomic_int turn;
int levels[4];
__attribute__((noinline)) void yield_to(atomic_int *t, int other) {
  atomic_store(t, other);
  while (atomic_load(t) == other) {}
}
void *producer(void *unused) {
  for (int i = 1; i <= 40; i++) { while (turn != 1) {} levels[1] = i; turn = 0; }
  return 0;
}
__attribute__((noinline)) void consume(float *out, const unsigned char *a, unsigned long n, unsigned long from, long k, unsigned long p, unsigned long q, unsigned long r) {
  for (unsigned long i = 0; i < n; i++) {
    if (i > from) out[i] = levels[k] + a[i % p] + a[i % q] + a[i % r];
    yield_to(&turn, 1);
  }
}
int main(int argc, char **argv) {
  static float out[40]; static unsigned char a[100];
  pthread_t t;
  pthread_create(&t, 0, producer, 0);
  consume(out, a, 39 + argc, argc, argc, 50 + argc, 60 + argc, 70 + argc);
  pthread_join(t, 0);
  printf("%g %g\n", out[20], out[30]);
}
