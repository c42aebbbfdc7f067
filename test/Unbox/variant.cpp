// Older versions take the struct apart themselves.
// UNSUPPORTED: llvm-before-20
// RUN: %compare clang++ -std=c++17 %s | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: clang++ -std=c++17 -O3 -S -emit-llvm -o - %s | FileCheck %s --check-prefix=STOCK

#include <cstdio>
#include <variant>

#define KERNEL extern "C" __attribute__((noinline))
using Number = std::variant<long, double>;
static double real(Number v) { return std::visit([](auto x) { return double(x); }, v); }
__attribute__((noinline)) Number add_slowly(Number a, Number b) { return real(a) + real(b); }
static inline Number add(Number a, Number b) {
  if (a.index() == 0 && b.index() == 0) return std::get<0>(a) + std::get<0>(b);
  return add_slowly(a, b);
}

// CHECK: mixed: a structs fields are kept apart
// IR-LABEL: define {{.*}}@mixed
// IR-NOT: phi { i64, i8 }
// IR-LABEL: define {{.*}}@main
// STOCK-LABEL: define {{.*}}@mixed
// STOCK: phi { i64, i8 }
// STOCK-LABEL: {{^}}}
KERNEL double mixed(const Number *x, int n) {
  Number sum = 0L;
  for (int i = 0; i < n; i++) sum = add(add(sum, x[i]), sum);
  return real(sum);
}

int main() {
  Number numbers[40];
  for (int i = 0; i < 40; i++) numbers[i] = i % 7L;
  numbers[25] = 0.5;
  for (int n = 0; n <= 40; n++) printf("%a\n", mixed(numbers, n));
}
