// The assignment step of k-means, on points that are structs of three floats.
#include <limits>
#include <span>
#include "harness.h"

struct Point { float x, y, z; };

KERNEL void assign(std::span<int> labels, std::span<const Point> points, std::span<const Point> centroids) {
  size_t p = 0;
#ifdef HAND
  for (; p + 8 <= points.size(); p += 8) {
    f32x8 x, y, z, least = std::numeric_limits<float>::max();
    i32x8 nearest = -1;
    for (int l = 0; l < 8; l++) x[l] = points[p + l].x, y[l] = points[p + l].y, z[l] = points[p + l].z;
    for (size_t c = 0; c < centroids.size(); c++) {
      f32x8 dx = x - centroids[c].x, dy = y - centroids[c].y, dz = z - centroids[c].z;
      f32x8 squared = dx * dx + dy * dy + dz * dz;
      nearest = squared < least ? i32x8(int(c)) : nearest;
      least = squared < least ? squared : least;
    }
    AT(i32x8, &labels[p]) = nearest;
  }
#endif
  for (; p < points.size(); p++) {
    float least = std::numeric_limits<float>::max();
    int nearest = -1;
    for (size_t c = 0; c < centroids.size(); c++) {
      float dx = points[p].x - centroids[c].x, dy = points[p].y - centroids[c].y, dz = points[p].z - centroids[c].z;
      float squared = dx * dx + dy * dy + dz * dz;
      if (squared < least) {
        least = squared;
        nearest = c;
      }
    }
    labels[p] = nearest;
  }
}

static int *labels;
static Point *points, *centroids;
static size_t size;
static void setup(int n) { size = n, labels = ints(n), points = (Point *)floats(3 * n), centroids = (Point *)floats(3 * 24); }
static void run() { assign({labels, size}, {points, size}, {centroids, 24}); }
BENCH(1500)
