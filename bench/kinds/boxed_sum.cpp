// A running mean over NaN-boxed values, in which doubles are offset by 2^48 and integers have the top bits set.
#include <bit>
#include "harness.h"
struct Value {
  uint64_t bits;
  static constexpr uint64_t Offset = 1ull << 48, Tags = 0xffffull << 48;
  static Value of(double d) { return {std::bit_cast<uint64_t>(d) + Offset}; }
  bool isDouble() const { return (bits & Tags) && (bits & Tags) != Tags; }
  double asDouble() const { return std::bit_cast<double>(bits - Offset); }
};
KERNEL Value slow(Value a, double b) { abort(); }
KERNEL Value mean(Value m, const double *x, int n) {
#ifndef HAND
  for (int i = 0; i < n; i++) m = m.isDouble() ? Value::of(m.asDouble() * 0.75 + x[i]) : slow(m, x[i]);
  return m;
#else
  double d = m.asDouble();
  for (int i = 0; i < n; i++) d = d * 0.75 + x[i];
  return Value::of(d);
#endif
}
static double *x; static int64_t *r; static int size;
static void setup(int n) { size = n, x = doubles(n), r = longs(1); }
static void run() { *r = mean(Value::of(1), x, size).bits; }
BENCH(2000)
