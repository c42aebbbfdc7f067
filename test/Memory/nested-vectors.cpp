// Each row of a vector of vectors is found once.
// RUN: %compare %s | FileCheck %s
#include <vector>

#include "trial.h"

using Grid = std::vector<std::vector<unsigned char>>;

// CHECK: lighten: split; vector loop; tests: none; loads: 1; stores: 1
extern "C" void lighten(Grid &g) {
  for (size_t y = 0; y < g.size(); y++)
    for (size_t x = 0; x < g[y].size(); x++)
      g[y][x] += 3;
}

PLAIN void call(long width, long height) {
  Grid g(height, std::vector<unsigned char>(width));
  TRY(lighten(g); for (auto &row : g) for (int pixel : row) note(pixel));
}
EDGES { FOR(width, 0, 40) FOR(height, 0, 2) call(width, height); }
TYPICAL { call(900, 5); }
