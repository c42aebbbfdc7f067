// The first sample out of range, by std::find_if.
#include <algorithm>
#include <cmath>
#include <vector>
#include "harness.h"

KERNEL long first_spike(const std::vector<double> &v, double limit) {
  auto from = v.begin();
#ifdef HAND
  for (; v.end() - from >= 8; from += 8)
    if (ANY((__builtin_elementwise_abs(AT(f64x4, &from[0])) > limit) |
            (__builtin_elementwise_abs(AT(f64x4, &from[4])) > limit)))
      break;
#endif
  return std::find_if(from, v.end(), [=](double x) { return std::fabs(x) > limit; }) - v.begin();
}

static std::vector<double> samples;
static int64_t *where;
static void setup(int n) {
  double *data = doubles(n);
  samples.assign(data, data + n), where = longs(1);
  if (n) samples[n - 1 - n / 9] = -7;
}
static void run() { *where = first_spike(samples, 2); }
BENCH(2000)
