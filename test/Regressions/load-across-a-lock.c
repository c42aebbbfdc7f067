// A call that touches only its argument can still hand other memory to another thread.
//
// RUN: clang -O2 -pthread -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 1 2 3 4 5 6 7 8 9 10 11 12

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
atomic_int turn;
int level;
/* Hands the turn to the other thread, and waits to get it back. */
__attribute__((noinline)) void yield_to(atomic_int *t, int other) {
  atomic_store(t, other);
  while (atomic_load(t) == other) {}
}
void *producer(void *unused) {
  for (int i = 1; i <= 12; i++) { while (turn != 1) {} level = i; turn = 0; }
  return 0;
}
__attribute__((noinline)) void consume(unsigned char *out, const unsigned char *a, unsigned long n, unsigned long p, unsigned long q, unsigned long r) {
  for (unsigned long i = 0; i < n; i++) {
    yield_to(&turn, 1);
    out[i] = level + a[i % p] + a[i % q] + a[i % r];
  }
}
int main(int argc, char **argv) {
  static unsigned char out[12]; static unsigned char a[100];
  pthread_t t;
  pthread_create(&t, 0, producer, 0);
  consume(out, a, 11 + argc, 50 + argc, 60 + argc, 70 + argc);
  pthread_join(t, 0);
  for (int i = 0; i < 12; i++) printf("%d ", (int)out[i]);
  puts("");
}
