// A convolution layer with channels first: six loops, of which three are one sum.
#include "harness.h"

KERNEL void convolve(float *out, const float *in, const float *weights, int outputs, int inputs, int h, int w, int side) {
  int out_h = h - side + 1, out_w = w - side + 1;
  for (int o = 0; o < outputs; o++)
    for (int y = 0; y < out_h; y++) {
      int x = 0;
#ifdef HAND
      typedef VECTOR(float, 16) f32x16;
      for (; x + 16 <= out_w; x += 16) {
        // Each group of four filters is done with the first of them.
        if (o % 4 && o - o % 4 + 4 <= outputs) continue;
        if (o - o % 4 + 4 > outputs) break;
        f32x16 sum[4] = {0};
        for (long c = 0; c < inputs; c++)
          for (long ky = 0; ky < side; ky++)
            for (long kx = 0; kx < side; kx++)
              for (long f = 0; f < 4; f++)
                sum[f] += weights[(((o + f) * inputs + c) * side + ky) * side + kx] * AT(f32x16, &in[(c * h + y + ky) * w + x + kx]);
        for (int f = 0; f < 4; f++) AT(f32x16, &out[((o + f) * out_h + y) * out_w + x]) = sum[f];
      }
#endif
      for (; x < out_w; x++) {
        float sum = 0;
        for (int c = 0; c < inputs; c++)
          for (int ky = 0; ky < side; ky++)
            for (int kx = 0; kx < side; kx++)
              sum += weights[((o * inputs + c) * side + ky) * side + kx] * in[(c * h + y + ky) * w + x + kx];
        out[(o * out_h + y) * out_w + x] = sum;
      }
    }
}

static float *out, *in, *weights;
static int size;
static void setup(int n) { size = n, out = floats(8 * 10 * n), in = floats(6 * 12 * (n + 2)), weights = floats(8 * 6 * 9); }
static void run(void) { convolve(out, in, weights, 8, 6, 12, size + 2, 3); }
BENCH(48)
