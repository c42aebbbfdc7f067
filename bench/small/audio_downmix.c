// The mean of the channels of each frame of 16-bit audio.
#include "harness.h"

INLINE void mix_with(int16_t *mono, const int16_t *frames, size_t count, unsigned channels) {
  while (count--) {
    int sum = 0;
    for (unsigned c = 0; c < channels; c++) sum += *frames++;
    *mono++ = sum / (int)channels;
  }
}

KERNEL void mix(int16_t *mono, const int16_t *frames, size_t count, unsigned channels) {
#ifdef HAND
  if (channels == 2) return mix_with(mono, frames, count, 2);
#endif
  mix_with(mono, frames, count, channels);
}

static int16_t *mono, *frames;
static int size;
static void setup(int n) { size = n, mono = shorts(n), frames = shorts(2 * n); }
static void run(void) { mix(mono, frames, size, 2); }
BENCH(4000)
