// A loop whose copy would exceed -froe-growth is left alone, and a remark says so.
// RUN: %clang -O2 -Rpass=froe -Rpass-missed=froe -mllvm -froe-growth=150 -S %s -o %t.s 2>&1 | FileCheck %s
// RUN: %clang -O2 -Rpass=froe -S %s -o %t.s 2>&1 | FileCheck %s --check-prefix=DEFAULT

#define TAP(d) (i + d < n ? in[i + d] : 0)

void small(int *restrict out, const int *in, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: the steady loop runs without
  for (long i = 0; i < n; i++)
    out[i] = in[i] + TAP(2);
}

void large(int *restrict out, const int *in, long n) {
  // CHECK: :[[@LINE+2]]:3: remark: loop left alone: copying the loop would exceed the growth budget
  // DEFAULT: :[[@LINE+1]]:3: remark: the steady loop runs without
  for (long i = 0; i < n; i++)
    out[i] = TAP(2) + TAP(3) + TAP(4) + TAP(5) + TAP(6) + TAP(7) + TAP(8) + TAP(9) + TAP(10) + TAP(11) + TAP(12) +
             TAP(13) + TAP(14) + TAP(15) + TAP(16) + TAP(17) + TAP(18) + TAP(19) + TAP(20) + TAP(21) + TAP(22);
}
