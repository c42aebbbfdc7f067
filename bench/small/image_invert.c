// Inverts a picture whose sizes are reloaded after each byte that is stored.
#include "harness.h"

typedef struct { int width, height, channels; uint8_t *data; } Image;

KERNEL void invert(Image *image) {
#ifdef HAND
  uint8_t *data = image->data;
  for (long i = 0, n = (long)image->width * image->height * image->channels; i < n; i++) data[i] = 255 - data[i];
  return;
#endif
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      for (int c = 0; c < image->channels; c++) {
        uint8_t *at = &image->data[(y * image->width + x) * image->channels + c];
        *at = 255 - *at;
      }
}

static Image image;
static int size;
static void setup(int n) { size = n, image = (Image){n, 16, 3, bytes(48 * n)}; }
static void run(void) { invert(&image); }
BENCH(300)
