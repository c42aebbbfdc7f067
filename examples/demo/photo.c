// Touches up a photograph: blurs it, sharpens it and adjusts its tone. Nothing
// in it was written with an optimizer in mind.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int width, height;
  uint8_t *pixels;
} Image;

typedef struct {
  int gain, lift;
} Tone;

static int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

// Outside the image, the nearest pixel stands in.
static int pixel(const Image *image, int x, int y) {
  x = clamp(x, 0, image->width - 1);
  y = clamp(y, 0, image->height - 1);
  return image->pixels[y * image->width + x];
}

void blur(Image *out, const Image *in) {
  for (int y = 0; y < in->height; y++)
    for (int x = 0; x < in->width; x++) {
      int sum = pixel(in, x - 1, y) + pixel(in, x + 1, y) +
                pixel(in, x, y - 1) + pixel(in, x, y + 1);
      out->pixels[y * in->width + x] = (sum + 4 * pixel(in, x, y)) >> 3;
    }
}

void sharpen(uint8_t *out, const uint8_t *in, int w, int h, const Tone *tone) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      int centre = in[y * w + x];
      int left = x > 0 ? in[y * w + x - 1] : centre;
      int right = x < w - 1 ? in[y * w + x + 1] : centre;
      int sharp = 3 * centre - left - right;
      out[y * w + x] = clamp((sharp * tone->gain >> 8) + tone->lift, 0, 255);
    }
}

static Image new_image(int width, int height) {
  Image image = {width, height, malloc((size_t)width * height)};
  if (!image.pixels)
    abort();
  return image;
}

int main(int argc, char **argv) {
  int width = argc > 2 ? atoi(argv[1]) : 1280;
  int height = argc > 2 ? atoi(argv[2]) : 720;
  Image photo = new_image(width, height), soft = new_image(width, height);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      photo.pixels[y * width + x] = (x * x + 3 * y * y) >> 7;

  for (int pass = 0; pass < 40; pass++) {
    Tone tone = {250 + pass % 8, pass % 3};
    blur(&soft, &photo);
    sharpen(photo.pixels, soft.pixels, width, height, &tone);
  }

  uint32_t checksum = 0;
  for (int i = 0; i < width * height; i++)
    checksum = checksum * 31 + photo.pixels[i];
  printf("%dx%d, checksum %08x\n", width, height, checksum);
  free(photo.pixels);
  free(soft.pixels);
}
