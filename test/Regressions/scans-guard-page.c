// The search ends just before a protected page of a variable.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 6048

#include <stdio.h>
#include <sys/mman.h>
enum { Page = 65536 };
static _Alignas(Page) char text[2 * Page];
__attribute__((noinline)) long find(long from) {
  long i = from;
  while (text[i] != ';')
    i++;
  return i - from;
}
int main(void) {
  text[Page - 1] = ';';
  if (mprotect(text + Page, Page, PROT_NONE))
    return 1;
  long sum = 0;
  for (long length = 63; length < 127; length++)
    sum += find(Page - 1 - length);
  printf("%ld\n", sum);
}
