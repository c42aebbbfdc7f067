// Groups stay within a variable of known size, forwards and backwards, even where nothing may be read ahead.
//
// RUN: %compare %s | FileCheck %s
#include "Inputs/pages.h"

// The middle page is all that the test leaves readable. The linker keeps these in order.
#define PAGE_OF(name) __attribute__((aligned(PAGE), section("pages"))) char name[PAGE]
PAGE_OF(below);
PAGE_OF(text);
PAGE_OF(above);

KERNEL long forwards(long i) {
  // CHECK: variables.c:[[@LINE+1]]:{{.*}} at once [
  while (text[i] > 32) i++;
  return i;
}

KERNEL long backwards(long i) {
  // CHECK: variables.c:[[@LINE+1]]:{{.*}} at once [
  while (text[i] > 32) i--;
  return i;
}

int main(void) {
  if (mprotect(below, PAGE, PROT_NONE) || mprotect(above, PAGE, PROT_NONE)) return 1;
  FOR(margin, 0, 40) FOR(length, 0, 130) {
    memset(text, 'a', PAGE);
    text[margin] = text[PAGE - 1 - margin] = 0;
    note(forwards(PAGE - 1 - margin - length)), note(backwards(margin + length));
  }
  show("variable");
  return mprotect(below, PAGE, PROT_READ) || mprotect(above, PAGE, PROT_READ);
}
