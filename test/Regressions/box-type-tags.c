// Once two boxes share their memory, no type tag may part their accesses, whatever the index.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 99 99

#include <stdio.h>
#include <stdlib.h>
/* Each allocation is only ever accessed as one type. */
__attribute__((noinline)) void *run(const int *real, int n, long j, long k) {
  void *p = malloc(64);
  if (!p) abort();
  int i = 0;
  do {
    free(p);
    if (!(p = malloc(64))) abort();
    ((long *)p)[j] = i;
    if (real[i]) {
      long v = ((long *)p)[j];
      free(p);
      if (!(p = malloc(64))) abort();
      ((double *)p)[k] = v;
    }
  } while (++i < n);
  return p;
}
int main(int argc, char **argv) {
  static int last[100] = {[99] = 1}, early[100] = {[5] = 1};
  printf("%g %ld\n", ((double *)run(last, 99 + argc, argc, argc))[argc], ((long *)run(early, 99 + argc, argc, argc))[argc]);
}
