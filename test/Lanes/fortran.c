// Fortran's nests over columns and over rows.
// REQUIRES: flang
// DEFINE: %{flang} = flang -O2 -ffp-contract=off -c %S/Inputs/matrices.f90
// DEFINE: %{link} = clang -std=gnu23 -I%S/Inputs -I%S/../Steady/Inputs %s
// RUN: %{flang} -o %t.o && %{link} %t.o -o %t.stock
// RUN: %{flang} -o %t.o -fpass-plugin=%plugin -Rpass=froe 2>&1 | FileCheck %s
// RUN: %{link} %t.o -o %t.froe
// RUN: %t.stock > %t.expected && %t.froe | diff %t.expected -
#include "nests.h"

// CHECK: matrices.f90:4:{{.*}} iterations together
// CHECK: matrices.f90:16:{{.*}} iterations together, as vectors
void times_transposed_(double *y, double *a, double *x, int *m, int *n, int *lda);
void row_sums_(double *y, double *a, int *m, int *n, int *lda);

PLAIN static void both(int m, int n) {
  int lda = m + 1, size = n ? lda * n - 1 : 0;
  TRY(times_transposed_(doubles(n), doubles(size), doubles(m), &m, &n, &lda));
  TRY(row_sums_(doubles(m), doubles(size), &m, &n, &lda));
}
EDGES { FOR_COUNT(n) FOR(other, 0, 5) both(n, other), both(other, n); }
TYPICAL { both(100, 60); }
