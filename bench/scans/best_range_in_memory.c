// Widens a range that is kept in a structure, which the samples might overlap.
#include "harness.h"

struct range { float low, high; };

KERNEL void include(struct range *r, const float *samples, size_t n) {
  for (size_t i = 0; i < n; i++) {
#ifdef HAND
    while (i + 8 < n && !ANY((AT(f32x8, &samples[i]) < r->low) | (AT(f32x8, &samples[i]) > r->high))) i += 8;
#endif
    if (samples[i] < r->low) r->low = samples[i];
    if (samples[i] > r->high) r->high = samples[i];
  }
}

static float *samples;
static struct range *range;
static int size;
static void setup(int n) { size = n, samples = floats(n), range = (struct range *)floats(2); }
static void run(void) { *range = (struct range){1e9f, -1e9f}, include(range, samples, size); }
BENCH(6000)
