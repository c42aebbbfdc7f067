// Applies an envelope of five phases to a note.
#include "harness.h"
KERNEL void shape(float *out, const float *in, int n, int start, int peak, int hold, int end) {
#ifndef HAND
  for (int i = 0; i < n; i++) {
    if (i < start) out[i] = 0;
    else if (i < peak) out[i] = in[i] * (i - start);
    else if (i < hold) out[i] = in[i];
    else if (i < end) out[i] = in[i] / (i - hold + 1);
    else out[i] *= 0.5f;
  }
#else
  int i = 0;
  for (; i < MIN(n, start); i++) out[i] = 0;
  for (; i < MIN(n, peak); i++) out[i] = in[i] * (i - start);
  for (; i < MIN(n, hold); i++) out[i] = in[i];
  for (; i < MIN(n, end); i++) out[i] = in[i] / (i - hold + 1);
  for (; i < n; i++) out[i] *= 0.5f;
#endif
}
static float *out, *in; static int size;
static void setup(int n) { size = n, out = floats(n), in = floats(n); }
static void run(void) { shape(out, in, size, size / 8, size / 3, size / 2, size - size / 8); }
BENCH(4000)
