// The cheapest path through a grid, in a vector of vectors of bytes.
#include <algorithm>
#include <vector>
#include "harness.h"
using Grid = std::vector<std::vector<uint8_t>>;
KERNEL void paths(Grid &t, const Grid &cost) {
  for (size_t i = 1; i < t.size(); i++) {
#ifndef HAND
    for (size_t j = 1; j < t[i].size(); j++) t[i][j] = std::min(t[i - 1][j], t[i][j - 1]) + cost[i][j];
#else
    uint8_t *r = t[i].data(), left = r[0]; const uint8_t *u = t[i - 1].data(), *c = cost[i].data();
    for (size_t j = 1, n = t[i].size(); j < n; j++) r[j] = left = std::min(u[j], left) + c[j];
#endif
  }
}
static Grid t, cost;
static void setup(int n) {
  t.assign(n, std::vector<uint8_t>(n)), cost = t;
  for (int i = 0; i < n; i++) { watch(t[i].data(), n); for (uint8_t &c : cost[i]) c = next_random() % 4; }
}
static void run() { paths(t, cost); }
BENCH(250)
