// What turns lanes off, and what does not.
// DEFINE: %{remarks} = clang %load -O2 -Rpass=froe -Rpass-missed=froe -fno-caret-diagnostics -c %s -o %t.o
// DEFINE: %{on} = 2>&1 | FileCheck %s
// DEFINE: %{off} = 2>&1 | not grep 'iterations together'

// RUN: %{remarks} %{on}
// RUN: %{remarks} -g %{on}
// RUN: %{remarks} -mllvm -froe-verify %{on}
// RUN: %{remarks} --target=aarch64-linux-gnu %{on}
// RUN: %{remarks} -march=x86-64-v4 %{on}

// RUN: %{remarks} -mllvm -froe-lanes=false %{off}
// RUN: %{remarks} -mllvm -froe-force -ffp-model=strict %{off}
// RUN: %{remarks} -mllvm -froe-force --target=i686-linux-gnu %{off}
// RUN: %{remarks} -mllvm -froe-force -DOUTER='clang loop vectorize(disable)' %{off}
// RUN: %{remarks} -mllvm -froe-growth=10 2>&1 | FileCheck %s --check-prefix=BUDGET
// BUDGET: loop runs one iteration at a time: that would exceed the growth budget

// Debug information changes no instruction.
// RUN: clang -fpass-plugin=%plugin -O2 -c %s -o %t.o && llvm-objdump -d %t.o > %t.plain
// RUN: clang -fpass-plugin=%plugin -O2 -g -c %s -o %t.o && llvm-objdump -d %t.o | diff %t.plain -

#define QUOTED(words) _Pragma(#words)
#define PRAGMA(words) QUOTED(words)

void column_sums(float *out, float *const *rows, long width, long height) {
#ifdef OUTER
  PRAGMA(OUTER)
#endif
  // CHECK: switches.c:[[@LINE+1]]:3: remark: runs {{[0-9]+}} iterations together, as vectors
  for (long x = 0; x < width; x++) {
    float sum = 0;
    for (long y = 0; y < height; y++)
      sum += rows[y][x];
    out[x] = sum;
  }
}
