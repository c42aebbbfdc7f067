// One test ahead of a nest sends short rows to an untouched copy of it.
// RUN: %compare %s | FileCheck %s
// RUN: %clang -std=gnu23 -O2 -fno-discard-value-names -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
#include "trial.h"

typedef struct { unsigned char *cells; long width; } Image;

// CHECK: smooth: split; vector loop; tests: none
// IR-LABEL: define {{.*}} @smooth(
// IR: {{^[a-z0-9.]*}}.short{{.*}}:
// IR-LABEL: {{^}}}
void smooth(unsigned char *restrict out, const unsigned char *in, long width, long height) {
  for (long y = 0; y < height; y++)
    for (long x = 0; x < width; x++)
      out[y * width + x] = in[y * width + (x > 0 ? x - 1 : 0)] ^ in[y * width + (x + 1 < width ? x + 1 : x)];
}

// The width that the test saw may be overwritten: either copy must then be right.
// CHECK: overwrite: split; vector loop; tests: none
void overwrite(Image *image, long height, unsigned char with) {
  for (long y = 0; y < height; y++)
    for (long x = 0; x < image->width; x++)
      image->cells[y * 8 + x] &= with;
}

// Each row has its own length, so only the row can be bypassed. No row may be read early.
// CHECK: ragged: split; vector loop; tests: none
void ragged(Image *rows, long height) {
  for (long y = 0; y < height; y++)
    for (long x = 0; x < rows[y].width; x++)
      rows[y].cells[x] += 3;
}

// A division that the program makes only for some rows is not made ahead of them.
// CHECK: shares: split; vector loop; tests: none
void shares(int *restrict out, const int *in, long total, long parts, const unsigned char *wanted, long height) {
  for (long y = 0; y < height; y++)
    if (wanted[y] & (parts != 0))
      for (long x = 0, n = total / parts; x < n; x++)
        out[x] += in[x + 1 < n ? x + 1 : x];
}

PLAIN Image *image_of(long width, long room) {
  Image *image = (Image *)bytes(sizeof(Image));
  *image = (Image){bytes(room), width};
  return image;
}

EDGES {
  FOR(width, 0, 140) TRY(smooth(bytes(width * 2), bytes(width * 2), width, 2));
  FOR(width, 0, 140) {
    unsigned char *all = bytes(400);
    Image *image = (Image *)(all + 16);
    *image = (Image){all + 24, width};
    TRY(overwrite(image, 3, 0x3f));
    image->cells = 0;
  }
  TRY(overwrite(0, 0, 1));
  TRY(ragged(0, 0));
  FOR(parts, 0, 3) TRY(shares(ints(300), ints(300), 300, parts, bytes(9), 9));
}
TYPICAL {
  TRY(smooth(bytes(9000), bytes(9000), 3000, 3));
  TRY(overwrite(image_of(3000, 3100), 3, 0x7f));
  TRY(ragged(image_of(4000, 4000), 1));
  TRY(shares(ints(3000), ints(3000), 3000, 1, bytes(9), 9));
}
