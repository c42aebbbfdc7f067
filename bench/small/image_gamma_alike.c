// The same curve on the three channels of a struct.
#include "harness.h"

typedef struct { uint8_t r, g, b; } Pixel;
INLINE uint8_t curve(uint8_t v) { return v * v >> 8; }

KERNEL void darken(Pixel *out, const Pixel *in, int count) {
#ifdef HAND
  for (int i = 0; i < 3 * count; i++) ((uint8_t *)out)[i] = curve(((const uint8_t *)in)[i]);
  return;
#endif
  for (int i = 0; i < count; i++) out[i] = (Pixel){curve(in[i].r), curve(in[i].g), curve(in[i].b)};
}

static uint8_t *out, *in;
static int size;
static void setup(int n) { size = n, out = bytes(3 * n), in = bytes(3 * n); }
static void run(void) { darken((Pixel *)out, (Pixel *)in, size); }
BENCH(3000)
