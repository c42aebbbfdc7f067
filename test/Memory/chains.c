// A chain of loads is hoisted whole, though each link depends on the last.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned char **rows; int width, height; } Image;
typedef struct { Image *image; unsigned char gain; } Layer;

// CHECK: brighten: split; vector loop; tests: none; loads: 1; stores: 1
void brighten(Layer *l) {
  for (int y = 0; y < l->image->height; y++)
    for (int x = 0; x < l->image->width; x++)
      l->image->rows[y][x] += l->gain;
}

// Row `at` starts with the gain itself.
PLAIN void call(int width, int height, long at) {
  unsigned char **rows = (unsigned char **)bytes(8 * height), *all = bytes(width * height);
  FOR(y, 0, height - 1) rows[y] = all + y * width;
  Image *image = (Image *)bytes(sizeof *image);
  *image = (Image){rows, width, height};
  Layer *l = (Layer *)bytes(200);
  *l = (Layer){image, 3};
  if (at >= 0)
    rows[at] = &l->gain;
  TRY(brighten(l));
}
EDGES { FOR(width, 0, 50) FOR(height, 0, 3) FOR(at, -1, height - 1) call(width, height, at); }
TYPICAL { call(500, 9, -1); }
