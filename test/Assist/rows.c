// Rows of one matrix are tested for overlap one by one, so that the vector loop runs.
//
// RUN: %compare %s | FileCheck %s --implicit-check-not="row by row" --implicit-check-not="as one loop"
//
// A trap in each vector loop shows which of them rows that are apart now reach.
// DEFINE: %{trapping} = -O2 -fno-discard-value-names -S -emit-llvm %s -o - \
// DEFINE:   | sed '/%%index.next = /a call void @llvm.trap()' | clang -w -x ir - -o %t.traps
// RUN: clang %{trapping} && %t.traps apart
// RUN: froe-cc %{trapping} && not --crash %t.traps apart

#include <stdio.h>

#define ROWS(name) __attribute__((noinline)) void name(float *a, const float *b, long pitch, long h, long w)

ROWS(rotate) {
  // Without this, LLVM 19 cannot count the rows, and tests each by itself.
  if (w <= 0) return;
  for (long y = 0; y < h - 1; y++)
    // CHECK: :[[@LINE+1]]:5: remark: overlap is tested row by row
    for (long x = 0; x < w; x++) {
      float upper = a[y * pitch + x], lower = a[(y + 1) * pitch + x];
      a[y * pitch + x] = 0.6f * upper + 0.8f * lower;
      a[(y + 1) * pitch + x] = 0.6f * lower - 0.8f * upper;
    }
}

ROWS(bottom_up) {
  for (long y = h - 1; y >= 0; y--)
    // CHECK: :[[@LINE+1]]:5: remark: overlap is tested row by row
    for (long x = 0; x < w; x++) a[y * pitch + x] += b[x];
}

ROWS(top_down) {
  for (long y = 0; y < h; y++)
    for (long x = 0; x < w; x++) a[y * pitch + x] += b[x];
}

ROWS(eliminate) {
  for (long y = 1; y < h; y++)
    for (long x = 0; x < w; x++) a[y * pitch + x] -= a[x];
}

// These rows are dense, but as one loop they would overlap.
ROWS(column_sums) {
  for (long y = 1; y < h; y++)
    for (long x = 0; x < w; x++) a[y * w + x] += a[(y - 1) * w + x];
}

int main(int argc, char **argv) {
  static float a[4000], b[100];
  if (argc > 1) return rotate(a, b, 70, 9, 64 + argc), 0;
  void (*const nests[])(float *, const float *, long, long, long) = {rotate, bottom_up, top_down, eliminate,
                                                                    column_sums};
  for (int k = 0; k < 5; k++)
    for (long pitch = -70; pitch <= 70; pitch++) {
      float digest = 0;
      for (int i = 0; i < 4000; i++) a[i] = b[i % 100] = i % 13;
      nests[k](a + 2000, pitch % 3 ? b : a + 2003, pitch, 9, 64 + argc);
      for (int i = 0; i < 4000; i++) digest = digest * 0.999f + a[i];
      printf("%a\n", digest);
    }
}
