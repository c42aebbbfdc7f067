// Erosion of a depth map by a square: the least value in a window.
#include <algorithm>
#include <vector>
#include "harness.h"

template <typename T> struct Plane {
  size_t width, height;
  std::vector<T> cells;
  T &at(size_t x, size_t y) { return cells.at(y * width + x); }
  const T &at(size_t x, size_t y) const { return cells.at(y * width + x); }
};

KERNEL void erode(Plane<uint16_t> &out, const Plane<uint16_t> &in, size_t side) {
  for (size_t y = 0; y < out.height; ++y) {
    size_t x = 0;
#ifdef HAND
    typedef VECTOR(uint16_t, 32) u16x32;
    for (; x + 32 <= out.width; x += 32) {
      u16x32 least = UINT16_MAX;
      for (size_t dy = 0; dy < side; ++dy)
        for (size_t dx = 0; dx < side; ++dx) least = __builtin_elementwise_min(least, u16x32(AT(u16x32, &in.cells[(y + dy) * in.width + x + dx])));
      AT(u16x32, &out.cells[y * out.width + x]) = least;
    }
#endif
    for (; x < out.width; ++x) {
      uint16_t least = UINT16_MAX;
      for (size_t dy = 0; dy < side; ++dy)
        for (size_t dx = 0; dx < side; ++dx) least = std::min(least, in.at(x + dx, y + dy));
      out.at(x, y) = least;
    }
  }
}

static Plane<uint16_t> plane(size_t width, size_t height) {
  int16_t *cells = shorts(width * height);
  return {width, height, {cells, cells + width * height}};
}
static Plane<uint16_t> out, in;
static void setup(int n) { out = plane(n, 20), in = plane(n + 4, 24), watch(out.cells.data(), 2 * out.cells.size()); }
static void run() { erode(out, in, 5); }
BENCH(320)
