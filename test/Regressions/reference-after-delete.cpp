// A reference is dereferenceable when the function starts, not after the object is deleted: before
// the loop, or by a call in it. The entry must not load from it, nor may the vectorizer once it can
// take the steady loop.
//
// RUN: clang++ -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 0 3 0

#include <cstdio>
#include <cstdlib>
#include <sys/mman.h>

struct Table { int gain = 3; };
__attribute__((noinline)) Table &make() {
  return *static_cast<Table *>(mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = {};
}
__attribute__((noinline, cold)) void destroy(Table &t) { munmap(&t, 4096); }

__attribute__((noinline)) void before(Table &t, unsigned char *out, const unsigned char *in, int n, int len, bool keep) {
  if (!keep) destroy(t);
  for (int i = 0; i < n; i++) {
    if (in[i % len]) out[i] = in[i % len] * t.gain;
  }
}

__attribute__((noinline)) void midway(Table &t, unsigned char *out, const unsigned char *in, int n, int len) {
  for (int i = 0; i < n; i++) {
    if (i >= len) abort();
    if (__builtin_expect(in[i] == 255, 0)) destroy(t);
    else if (in[i]) out[i] = in[i] * t.gain;
  }
}

int main(int argc, char **) {
  static unsigned char zeros[100], some[100] = {1, 0, 0, 255}, a[100], b[100];
  before(make(), a, zeros, 99 + argc, 100 * argc, argc > 1);
  midway(make(), b, some, 99 + argc, 100 * argc);
  printf("%d %d %d\n", a[0], b[0], b[99]);
}
