// What no row changes is tested once for the nest, so that even short rows gain.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned char *data; long pitch, width, height; } Tile;

// CHECK: invert: split; {{.*}} loop; tests: none; loads: 1; stores: 1
void invert(Tile *t) {
  for (long y = 0; y < t->height; y++)
    for (long x = 0; x < t->width; x++)
      t->data[y * t->pitch + x] ^= 255;
}

PLAIN void call(long pitch, long width, long height) {
  Tile t = {bytes(4000) + 2000, pitch, width, height};
  TRY(invert(&t));
}
EDGES { FOR(pitch, -3, 3) FOR(width, 0, 20) FOR(height, 0, 3) call(7 * pitch, width, height); }
TYPICAL { call(6, 5, 300); }
