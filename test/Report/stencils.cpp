// A stencil behind a class and its containers.
// RUN: froe report %s -- -O3 -D_GLIBCXX_ASSERTIONS | FileCheck %s

#include <algorithm>
#include <vector>

// CHECK: stencils.cpp:[[@LINE+6]]:3: changed, in smooth(
// CHECK: when {{.*}}1 <= i < {{.*}}
// CHECK-NEXT: otherwise the original loop runs before and after
// CHECK: in[i]: sequential load, at offsets -1, 0, +1, away from the borders
// CHECK: out[i]: sequential store
void smooth(std::vector<int> &out, const std::vector<int> &in, long n) {
  for (long i = 0; i < n; i++)
    out[i] = in[std::max(i - 1, 0L)] + in[i] + in[std::min(i + 1, n - 1)];
}

struct Image {
  int width, height;
  float *pixels;
  float at(int x, int y) const { return pixels[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)]; }
};

// CHECK: changed, in slope(
// CHECK: in.pixels[y * in.width + x]: sequential load, away from the borders
// CHECK-NEXT: 0 +1
// CHECK-NEXT: row -1 x .
// CHECK-NEXT: row 0 . x
void slope(float *__restrict out, const Image &in) {
  for (int y = 0; y < in.height; y++)
    for (int x = 0; x < in.width; x++)
      out[y * in.width + x] = in.at(x + 1, y) - in.at(x, y - 1);
}
