// Smooths each row of a picture in place, from left to right.
#include "harness.h"
KERNEL void smooth(float *p, int width, int height) {
  for (int y = 0; y < height; y++) {
#ifndef HAND
    for (int x = 1; x < width; x++) p[y * width + x] = 0.5f * p[y * width + x] + 0.5f * p[y * width + x - 1];
#else
    // Four rows hide each other's latency.
    int rows = y + 4 <= height ? 4 : 1;
    float *row = p + y * width, last[4];
    for (int r = 0; r < rows && width; r++) last[r] = row[r * width];
    if (rows == 4)
      for (int x = 1; x < width; x++)
        for (int r = 0; r < 4; r++) row[r * width + x] = last[r] = 0.5f * row[r * width + x] + 0.5f * last[r];
    else
      for (int x = 1; x < width; x++) row[x] = last[0] = 0.5f * row[x] + 0.5f * last[0];
    y += rows - 1;
#endif
  }
}
static float *picture; static int side;
static void setup(int n) { picture = floats((side = n) * n); }
static void run(void) { smooth(picture, side, side); }
BENCH(200)
