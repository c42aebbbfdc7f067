// Accesses on both sides of a load prove nothing if a whole page lies between them.
//
// RUN: clang -O2 %load -mllvm -froe-force %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 1

#include <stdio.h>
#include <sys/mman.h>
enum { Page = 4096 };
__attribute__((noinline)) void step(unsigned char *restrict out, const unsigned char *in, long n) {
  for (long x = 0; x < n; x++) {
    int near = in[x - Page] + in[x + Page];
    if (x > 0) near += in[x - Page - 1];
    out[x] = near == 3 || (near == 2 && in[x]);
  }
}
int main(int argc, char **argv) {
  static unsigned char out[Page];
  unsigned char *pages = mmap(0, 3 * Page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  pages[50] = 3;
  mprotect(pages + Page, Page, PROT_NONE);
  step(out, pages + Page, 1000 + argc);
  printf("%d\n", out[50]);
}
