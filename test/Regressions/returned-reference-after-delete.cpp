// LLVM reads `dereferenceable` from the callee as well as from the call.
//
// RUN: clang++ -O2 %load -mllvm -froe-force %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 0

#include <cstdio>
#include <cstdlib>
#include <sys/mman.h>
struct Table { int gain = 3; };
__attribute__((noinline)) Table &make() {
  return *static_cast<Table *>(mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = {};
}
__attribute__((noinline, cold)) void destroy(Table &t) { munmap(&t, 4096); }
static unsigned char zeros[100], a[100];
__attribute__((noinline)) void run(unsigned char *out, const unsigned char *in, int n, int len, bool keep) {
  Table &t = make();
  if (!keep) destroy(t);
  for (int i = 0; i < n; i++)
    if (in[i % len]) out[i] = in[i % len] * t.gain;
}
int main(int argc, char **) { run(a, zeros, 99 + argc, 100 * argc, argc > 1); printf("%d\n", a[0]); }
