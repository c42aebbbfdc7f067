// An accessor that is too large to inline fails as before, and leaves the steady loop.
// RUN: clang++ -O2 %s -o %t.stock
// RUN: env FROE_OPTIONS=-froe-force clang++ -O2 -fpass-plugin=%plugin -fverify-intermediate-code -Rpass='froe|loop-vectorize' %s -o %t.froe 2>&1 | FileCheck %s
// RUN: %t.stock > %t.expected
// RUN: %t.froe > %t.actual
// RUN: diff %t.expected %t.actual
// RUN: FileCheck %s --check-prefix=OUTPUT < %t.actual

// OUTPUT: index 30 of 30
// OUTPUT-NEXT: caught after 30 stores, 0 uses
// OUTPUT: caught after 30 stores, 31 uses

#include <iostream>
#include <stdexcept>

#define CHECKED(index) \
  if ((index) >= size) { \
    std::cout << "in " << __FILE__ << " at line " << __LINE__ << ":" << std::endl; \
    std::cout << "index " << (index) << " of " << size << std::endl; \
    throw std::out_of_range("index"); \
  }

struct Array {
  int *data;
  long size, uses = 0;
  int &operator[](long i) {
    CHECKED(i)
    return data[i];
  }
  int &counted(long i) {
    uses++;
    CHECKED(i)
    return data[i];
  }
  __attribute__((noinline)) int &kept(long i) {
    CHECKED(i)
    return data[i];
  }
};

__attribute__((noinline)) void fill(Array &a, long n) {
  // CHECK: [[#@LINE+3]]:3: remark: the checks of 1 call were brought into the loop
  // CHECK: [[#@LINE+2]]:3: remark: the steady loop runs without
  // CHECK: [[#@LINE+1]]:3: remark: vectorized loop
  for (long i = 0; i < n; i++) a[i] = i + 1;
}

// Starting over would count the failing use twice.
// RUN: env FROE_OPTIONS=-froe-force clang++ -O2 -fpass-plugin=%plugin -Rpass=froe -c %s -o %t.o 2>&1 | grep -c 'brought into' | FileCheck %s --check-prefix=ONCE
// ONCE: {{^1$}}
__attribute__((noinline)) void fill_counted(Array &a, long n) {
  for (long i = 0; i < n; i++) a.counted(i) = i + 1;
}

__attribute__((noinline)) void fill_kept(Array &a, long n) {
  for (long i = 0; i < n; i++) a.kept(i) = i + 1;
}

int main() {
  for (auto run : {fill, fill_counted, fill_kept})
    for (long n : {0, 1, 29, 30, 31, 100}) {
      int data[30] = {};
      Array a{data, 30};
      const char *outcome = "returned";
      try {
        run(a, n);
      } catch (const std::out_of_range &) {
        outcome = "caught";
      }
      int stores = 0;
      for (int v : data) stores += v != 0;
      std::cout << outcome << " after " << stores << " stores, " << a.uses << " uses\n";
    }
}
