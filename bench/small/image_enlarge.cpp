// Enlarges a row by repeating each value, through vectors.
#include <vector>
#include "harness.h"

using Row = std::vector<uint16_t>;

INLINE void repeat_with(Row &out, const Row &in, size_t times) {
  for (size_t x = 0; x < in.size(); ++x)
    for (size_t k = 0; k < times; ++k) out[x * times + k] = in[x];
}

KERNEL void repeat(Row &out, const Row &in, size_t times) {
#ifdef HAND
  if (times == 2) return repeat_with(out, in, 2);
#endif
  repeat_with(out, in, times);
}

static Row out, in;
static Row row(int n) {
  int16_t *cells = shorts(n);
  return Row(cells, cells + n);
}
static int size;
static void setup(int n) { size = n, in = row(n), out = row(2 * n), watch(out.data(), 4 * n); }
static void run(void) { repeat(out, in, 2); }
BENCH(4000)
