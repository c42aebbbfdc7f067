// The greatest value within a run-time radius, with std::clamp at the ends.
#include <algorithm>
#include <vector>
#include "harness.h"
KERNEL void peaks(std::vector<int> &out, const std::vector<int> &in, int radius) {
  int n = in.size();
  for (int i = 0; i < n; i++) {
    int best = 0;
#ifdef HAND
    if (i >= radius && i + radius < n) for (int j = i - radius; j <= i + radius; j++) best = std::max(best, in[j]); else
#endif
    for (int j = i - radius; j <= i + radius; j++) best = std::max(best, in[std::clamp(j, 0, n - 1)]);
    out[i] = best;
  }
}
static std::vector<int> out, in;
static void setup(int n) { int *v = ints(n); in.assign(v, v + n), out.assign(n, 0), watch(out.data(), 4 * n); }
static void run() { peaks(out, in, 40); }
BENCH(3000)
