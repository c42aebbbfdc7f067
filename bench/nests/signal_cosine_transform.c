// The discrete cosine transform of each frame, from one period of the cosine in a table.
#include "harness.h"

KERNEL void transform(float *out, const float *in, const float *cosine, int frames, int n) {
  int f = 0;
#ifdef HAND
  // Sixteen frames share each look-up.
  typedef VECTOR(float, 16) f32x16;
  for (; f + 16 <= frames; f += 16) {
    f32x16 column[n];
    for (int l = 0; l < 16; l++)
      for (int i = 0; i < n; i++) ((float *)column)[16 * i + l] = in[(f + l) * n + i];
    for (int k = 0; k < n; k++) {
      f32x16 sum = 0;
      for (int i = 0, phase = k; i < n; i++) {
        sum += column[i] * cosine[phase];
        phase += 2 * k;
        if (phase >= 4 * n) phase -= 4 * n;
      }
      for (int l = 0; l < 16; l++) out[(f + l) * n + k] = sum[l];
    }
  }
#endif
  for (; f < frames; f++)
    for (int k = 0; k < n; k++) {
      float sum = 0;
      for (int i = 0, phase = k; i < n; i++) {
        sum += in[f * n + i] * cosine[phase];
        phase += 2 * k;
        if (phase >= 4 * n) phase -= 4 * n;
      }
      out[f * n + k] = sum;
    }
}

static float *out, *in, *cosine;
static int size;
static void setup(int n) { size = n, out = floats(n * n), in = floats(n * n), cosine = floats(4 * n); }
static void run(void) { transform(out, in, cosine, size, size); }
BENCH(48)
