// Counts the live neighbours on a torus, with a list of signed offsets.
#include <vector>
#include "harness.h"
struct World { int w, h; std::vector<uint8_t> cells; };
KERNEL void count(std::vector<uint8_t> &out, const World &g) {
#ifndef HAND
  for (int y = 0; y < g.h; y++)
    for (int x = 0; x < g.w; x++) {
      int live = 0;
      for (int dy : {-1, 0, 1})
        for (int dx : {-1, 0, 1}) live += g.cells[(y + dy + g.h) % g.h * g.w + (x + dx + g.w) % g.w];
      out[y * g.w + x] = live;
    }
#else
  const int w = g.w, h = g.h;
  for (int y = 0; y < h && w; y++) {
    const uint8_t *a = &g.cells[(y + h - 1) % h * w], *b = &g.cells[y * w], *c = &g.cells[(y + 1) % h * w];
    uint8_t *o = &out[y * w];
    auto column = [=](int x) { return a[x] + b[x] + c[x]; };
    o[0] = column(w - 1) + column(0) + column(1 % w);
    for (int x = 1; x < w - 1; x++) o[x] = column(x - 1) + column(x) + column(x + 1);
    o[w - 1] = column((2 * w - 2) % w) + column(w - 1) + column(0);
  }
#endif
}
static World g; static std::vector<uint8_t> out;
static void setup(int n) { uint8_t *v = bytes(n * 8); g = {n, 8, {v, v + n * 8}}, out.assign(n * 8, 0), watch(out.data(), n * 8); }
static void run() { count(out, g); }
BENCH(1000)
