// Hardened containers and std::variant, made to fail or change type in mid-loop.
// RUN: rm -rf %t && mkdir -p %t/stock %t/froe
// RUN: clang++ -std=c++17 -O3 -D_GLIBCXX_ASSERTIONS %s -o %t/stock/program
// RUN: clang++ -std=c++17 -O3 -D_GLIBCXX_ASSERTIONS %s -o %t/froe/program %remarks 2> %t/remarks
// RUN: FileCheck %s --check-prefix=REMARK < %t/remarks
// RUN: %outcomes "0 1 2 3 4 5 6 7" %t/stock/program > %t/expected
// RUN: %outcomes "0 1 2 3 4 5 6 7" %t/froe/program > %t/actual
// RUN: diff %t/expected %t/actual
// RUN: FileCheck %s < %t/actual

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <variant>
#include <vector>

#define KERNEL __attribute__((noinline))
using Bytes = std::vector<unsigned char>;
using Number = std::variant<long, double>;

KERNEL void with_at(Bytes &to, const Bytes &from, size_t n) {
  // REMARK-DAG: hardened.cpp:[[#@LINE+1]]:{{.*}}steady loop
  for (size_t i = 0; i < n; i++) to.at(i) = from.at(i + 1) ^ 32;
}

KERNEL void with_assertions(Bytes &to, const Bytes &from, size_t n) {
  // REMARK-DAG: hardened.cpp:[[#@LINE+1]]:{{.*}}steady loop
  for (size_t i = 0; i < n; i++) to[i] = from[i] + from[i + 2];
}

KERNEL void scale(Bytes &to, const Number &factor, const std::vector<Number> &from) {
  // REMARK-DAG: hardened.cpp:[[#@LINE+1]]:{{.*}}steady loop
  for (size_t i = 0; i < from.size(); i++) to[i] = std::get<long>(from[i]) * std::get<long>(factor);
}

KERNEL Number add_slowly(Number a, Number b) {
  auto real = [](Number v) { return std::visit([](auto x) { return double(x); }, v); };
  return real(a) + real(b);
}

static inline Number add(Number a, Number b) {
  if (__builtin_expect(a.index() == 0 && b.index() == 0, 1)) return std::get<0>(a) + std::get<0>(b);
  return add_slowly(a, b);
}

KERNEL Number total(Number sum, const Number &step, const std::vector<Number> &items) {
  // REMARK-DAG: hardened.cpp:[[#@LINE+1]]:{{.*}}{{steady loop|kept apart}}
  for (const Number &item : items) {
    sum = add(sum, step);
    sum = add(sum, item);
  }
  return sum;
}

static Bytes written(300);
static void report(int) {
  size_t count = 0, digest = 0;
  for (unsigned char byte : written) count += byte != 0, digest = digest * 31 + byte;
  printf("%zu written, digest %zx\n", count, digest);
  fflush(stdout);
}

int main(int, char **argv) {
  signal(SIGABRT, report);
  Bytes shorter(201, 1), longer(400, 2);
  std::vector<Number> numbers(250, 3L);
  try {
    switch (atoi(argv[1])) {
    // CHECK-LABEL: case 0
    // CHECK-NEXT: 300 written
    // CHECK-NEXT: status 0
    case 0: with_at(written, longer, 300); break;
    // CHECK-LABEL: case 1
    // CHECK-NEXT: (which is 201) >= this->size() (which is 201)
    // CHECK-NEXT: 200 written
    // CHECK-NEXT: status 3
    case 1: with_at(written, shorter, 300); break;
    // CHECK-LABEL: case 2
    // CHECK-NEXT: (which is 300) >= this->size() (which is 300)
    // CHECK-NEXT: 300 written
    case 2: with_at(written, longer, 350); break;
    // CHECK-LABEL: case 3
    // CHECK-NEXT: stl_vector.h:{{[0-9]+}}: {{.*}}const_reference{{.*}}Assertion
    // CHECK-NEXT: 199 written
    // CHECK-NEXT: status 134
    case 3: with_assertions(written, shorter, 300); break;
    // CHECK-LABEL: case 4
    // CHECK-NEXT: wrong index for variant
    // CHECK-NEXT: 137 written
    case 4: numbers[137] = 0.5, scale(written, 5L, numbers); break;
    // CHECK-LABEL: case 5
    // CHECK-NEXT: wrong index for variant
    // CHECK-NEXT: {{^}}0 written
    case 5: scale(written, 5.0, numbers); break;
    // CHECK-LABEL: case 6
    // CHECK-NEXT: 1251
    case 6: printf("%ld\n", std::get<long>(total(1L, 2L, numbers))); break;
    // CHECK-LABEL: case 7
    // CHECK-NEXT: 1248.5
    case 7: numbers[137] = 0.5, printf("%g\n", std::get<double>(total(1L, 2L, numbers))); break;
    }
  } catch (const std::exception &error) {
    puts(error.what());
    report(0);
    return 3;
  }
  report(0);
}
