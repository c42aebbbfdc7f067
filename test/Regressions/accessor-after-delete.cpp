// Once the accessor is inlined, its load must not be hoisted out of the test that skips a deleted object.
//
// RUN: clang++ -O2 %load -mllvm -froe-force %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 0

#include <cstdio>
#include <cstdlib>
#define SAY(x) fprintf(stderr, #x " is %ld, at line %d\n", (long)(x), __LINE__)
struct Table {
  long size = 100;
  int data[1 << 20];
  int at(long i) const {
    if (i >= size) {
      SAY(i); SAY(size); SAY(data[0]); SAY(data[1]); SAY(data[2]); SAY(data[3]); SAY(data[4]); SAY(data[5]); SAY(data[6]); SAY(data[7]);
      exit(3);
    }
    return data[i];
  }
};
__attribute__((noinline)) void destroy(Table &t) { delete &t; }
__attribute__((noinline)) int total(Table &t, const unsigned char *in, int n, bool keep) {
  if (!keep) destroy(t);
  int s = 0;
  for (int i = 0; i < n; i++)
    if (in[i]) s += t.at(in[i]);
  return s;
}
int main(int argc, char **) {
  static unsigned char zeros[100];
  printf("%d\n", total(*new Table, zeros, 99 + argc, argc > 1));
}
