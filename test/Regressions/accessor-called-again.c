// A failing path calls the accessor again, and cannot go on if that returns. Inlined, this fmuladd
// is folded as fused and fails the check; called, it is not fused and passes.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 4950

#include <stdio.h>
#include <stdlib.h>
typedef struct { int *data; int size; const char *name; } Track;
#define SAY(x) fprintf(stderr, "%s: " #x " is %g, at line %d\n", k->name, (double)(x), __LINE__)
int sample(const Track *k, double t, double rate, double start, int i) {
  double pos = t * rate - start;
  if (pos < 0 || (int)pos + i >= k->size) {
    SAY(t); SAY(rate); SAY(start); SAY(i); SAY(pos); SAY(k->size); SAY(k->data[0]); SAY(k->data[1]);
    fflush(stderr);
    exit(3);
  }
  return k->data[(int)pos + i];
}
__attribute__((noinline)) int total(const Track *k, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += sample(k, 0.7, 10, 7, i);
  return s;
}
int main(int argc, char **argv) {
  static int d[100];
  for (int i = 0; i < 100; i++) d[i] = i;
  Track k = {d, 100, "track"};
  printf("%d\n", total(&k, 99 + argc));
}
