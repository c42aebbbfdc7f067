// Blends two rows of bytes in one of five modes, which a struct holds.
#include "harness.h"
struct Layer { int mode; uint8_t *pixels; };
KERNEL void blend(struct Layer *layer, const uint8_t *top, int n) {
#ifndef HAND
  for (int i = 0; i < n; i++) {
    uint8_t *p = &layer->pixels[i];
    switch (layer->mode) {
    case 0: *p = top[i]; break;
    case 1: *p = MIN(*p + top[i], 255); break;
    case 2: *p = *p * top[i] >> 8; break;
    case 3: *p = MAX(*p, top[i]); break;
    default: *p ^= top[i];
    }
  }
#else
  uint8_t *p = layer->pixels;
  switch (layer->mode) {
  case 0: for (int i = 0; i < n; i++) p[i] = top[i]; break;
  case 1: for (int i = 0; i < n; i++) p[i] = MIN(p[i] + top[i], 255); break;
  case 2: for (int i = 0; i < n; i++) p[i] = p[i] * top[i] >> 8; break;
  case 3: for (int i = 0; i < n; i++) p[i] = MAX(p[i], top[i]); break;
  default: for (int i = 0; i < n; i++) p[i] ^= top[i];
  }
#endif
}
static struct Layer layer; static uint8_t *top; static int size;
static void setup(int n) { size = n, layer.pixels = bytes(n), top = bytes(n); }
static void run(void) { for (layer.mode = 0; layer.mode < 5; layer.mode++) blend(&layer, top, size); }
BENCH(4000)
