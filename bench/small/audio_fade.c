// Fades interleaved floats by an envelope with one value for each frame.
#include "harness.h"

INLINE void fade_with(float *samples, const float *envelope, int frames, int channels) {
  for (int f = 0; f < frames; f++)
    for (int c = 0; c < channels; c++) samples[f * channels + c] = samples[f * channels + c] * envelope[f] + 0.5f;
}

KERNEL void fade(float *samples, const float *envelope, int frames, int channels) {
#ifdef HAND
  if (channels == 1) return fade_with(samples, envelope, frames, 1);
  if (channels == 2) return fade_with(samples, envelope, frames, 2);
#endif
  fade_with(samples, envelope, frames, channels);
}

static float *samples, *envelope;
static int size;
static void setup(int n) { size = n, samples = floats(2 * n), envelope = floats(n); }
static void run(void) { fade(samples, envelope, size, 1), fade(samples, envelope, size, 2); }
BENCH(2000)
