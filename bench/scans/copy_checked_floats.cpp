// Converts doubles to integers, and throws for one out of range.
#include <stdexcept>
#include <vector>
#include "harness.h"

KERNEL void quantize(std::vector<int> &out, const std::vector<double> &in, double scale) {
  size_t i = 0;
#ifdef HAND
  typedef VECTOR(int32_t, 4) i32x4;
  int *to = out.data();
  const double *from = in.data();
  for (size_t n = in.size(); i + 8 <= n; i += 8) {
    f64x4 a = AT(f64x4, &from[i]) * scale, b = AT(f64x4, &from[i + 4]) * scale;
    if (~MASK32((a >= -2147483648.0) & (a <= 2147483647.0) & (b >= -2147483648.0) & (b <= 2147483647.0))) break;
    AT(i32x4, &to[i]) = __builtin_convertvector(a, i32x4), AT(i32x4, &to[i + 4]) = __builtin_convertvector(b, i32x4);
  }
#endif
  for (; i < in.size(); ++i) {
    double v = in[i] * scale;
    if (!(v >= -2147483648.0 && v <= 2147483647.0)) throw std::range_error("quantize");
    out[i] = static_cast<int>(v);
  }
}

static std::vector<double> in;
static std::vector<int> out;
static void setup(int n) {
  double *data = doubles(n);
  in.assign(data, data + n), out.assign(n, 0);
  watch(out.data(), n * sizeof(int));
}
static void run() { quantize(out, in, 1e6); }
BENCH(2000)
