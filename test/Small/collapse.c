// Dense rows whose elements are treated alike run as one loop.
// RUN: %together %s | FileCheck %s --implicit-check-not="as one loop"
#include "nests.h"

// CHECK: halve: runs as one loop with the loop inside it
NEST void halve(int16_t *out, const uint8_t *in, int pixels, int channels) {
  for (int p = 0; p < pixels; p++)
    for (int c = 0; c < channels; c++)
      out[p * channels + c] = in[p * channels + c] / 2;
}

// CHECK: look_up: runs as one loop
NEST long look_up(uint8_t *row, const uint8_t *table, long h, long w) {
  long y = 0;
  for (; y < h; y++)
    for (long x = 0; x < w; x++)
      row[y * w + x] = table[row[y * w + x]];
  return y;
}

struct Image {
  int width, height, channels;
  uint8_t *data;
};

// CHECK: invert: runs as one loop
NEST void invert(struct Image *image) {
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      for (int c = 0; c < image->channels; c++)
        image->data[(y * image->width + x) * image->channels + c] ^= 1;
}

NEST void padded(int *a, long h, long w) {
  for (long y = 0; y < h; y++)
    for (long x = 0; x < w; x++)
      a[y * (w + 1) + x]++;
}

NEST void uses_counter(int *a, long h, long w) {
  for (long y = 0; y < h; y++)
    for (long x = 0; x < w; x++)
      a[y * w + x] += x;
}

NEST void between_rows(int *a, volatile int *rows, long h, long w) {
  for (long y = 0; y < h; y++) {
    for (long x = 0; x < w; x++)
      a[y * w + x]++;
    *rows = *rows + 1;
  }
}

NEST void carries(int *a, long h, long w) {
  for (long y = 0; y < h; y++)
    for (long x = 0, sum = 0; x < w; x++)
      a[y * w + x] = sum += a[y * w + x];
}

EDGES {
  FOR(h, -1, 19) FOR(w, -1, 5) {
    long size = h > 0 && w > 0 ? h * w : 0;
    TRY(halve((int16_t *)bytes(2 * size), bytes(size), h, w));
    uint8_t *both;
    TRY(both = bytes(2 * size + 2), halve((int16_t *)both, both + 1, h, w));
    TRY(note(look_up(bytes(size), bytes(256), h, w)));
    TRY(invert(&(struct Image){h, 3, w, bytes(3 * size)}));
    TRY(padded(ints(size + 20), h, w));
    TRY(uses_counter(ints(size), h, w));
    TRY(between_rows(ints(size), ints(1), h, w));
    TRY(carries(ints(size), h, w));
  }
}
TYPICAL {}
