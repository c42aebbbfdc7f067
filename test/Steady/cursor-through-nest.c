// A pointer that an inner loop advances is a counter of the outer loop, if every row is as long.
// RUN: %compare %s | FileCheck %s
// RUN: %clang -std=gnu23 -O2 -Rpass=froe -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REMARK
#include "trial.h"

typedef struct { unsigned char *pixels; int width, height; } Image;

static unsigned char clamped(const Image *image, int x, int y) {
  x = x < image->width - 1 ? x : image->width - 1;
  return image->pixels[y * image->width + x];
}

// CHECK: blocks: split; {{.*}} tests: none
void blocks(unsigned char *out, const Image *image, int y) {
  // REMARK: :[[@LINE+1]]:3: remark: the steady loop runs without {{.*}} clamps
  for (int x = 0; x < image->width; x += 8)
#pragma clang loop unroll(disable)
    for (int j = 0; j < 8; j++)
      for (int i = 0; i < 8; i++)
        *out++ = clamped(image, x + i, y + j);
}

// Rows that grow are left to the inner loop's own plan.
void triangle(unsigned char *out, const Image *image) {
  // REMARK-NOT: :[[@LINE+1]]:3: remark: the steady loop
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x <= y; x++)
      *out++ = image->pixels[x];
}

PLAIN Image *image_of(int width, int height) {
  Image *image = (Image *)bytes(sizeof(Image));
  *image = (Image){bytes(width * height), width, height};
  return image;
}

EDGES {
  FOR(w, 1, 100) FOR(y, 0, 3) TRY(blocks(bytes((w + 7) / 8 * 64), image_of(w, 11), y));
  FOR(n, 1, 30) TRY(triangle(bytes(n * (n + 1) / 2), image_of(1, n)));
}
TYPICAL { TRY(blocks(bytes(8 * 800), image_of(797, 8), 0)); }
