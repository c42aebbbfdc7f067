// Splits interleaved audio into one plane for each channel.
#include "harness.h"

INLINE void split_with(float *planes, const int16_t *in, long frames, long channels) {
  for (long c = 0; c < channels; c++)
    for (long f = 0; f < frames; f++) planes[c * frames + f] = in[f * channels + c] / 32768.0f;
}

KERNEL void split(float *planes, const int16_t *in, long frames, long channels) {
#ifdef HAND
  if (channels == 2) return split_with(planes, in, frames, 2);
#endif
  split_with(planes, in, frames, channels);
}

static float *planes;
static int16_t *in;
static int size;
static void setup(int n) { size = n, planes = floats(2 * n), in = shorts(2 * n); }
static void run(void) { split(planes, in, size, 2); }
BENCH(2000)
