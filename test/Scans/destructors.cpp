// Few elements of a container are null, so a loop that destroys them gets no groups.
//
// REQUIRES: x86_64
// RUN: clang++ -O2 -fpass-plugin=%plugin -Rpass=froe -fno-caret-diagnostics -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not="at once"

#include <vector>

struct Shape { virtual ~Shape(); };
void visit(Shape *);

void numbers(int **all, long n) {
  for (long i = 0; i < n; i++) delete all[i];
}

void shapes(Shape **all, long n) {
  for (long i = 0; i < n; i++) delete all[i];
}

void sparse(Shape **slots, long n) {
  // CHECK-DAG: destructors.cpp:[[@LINE+1]]:{{.*}} at once
  for (long i = 0; i < n; i++)
    if (slots[i]) visit(slots[i]);
}

// This frees too, where the vector grows.
void append(std::vector<long> &found, const int *a, long n) {
  // CHECK-DAG: destructors.cpp:[[@LINE+1]]:{{.*}} at once
  for (long i = 0; i < n; i++)
    if (a[i] == 77) found.push_back(i);
}
