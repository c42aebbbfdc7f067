// One recursive filter on each channel of interleaved audio, with its state in an array of structs.
#include "harness.h"

typedef struct { float b0, b1, b2, a1, a2; } Biquad;
typedef struct { float z1, z2; } State;

KERNEL void process(float *out, const float *in, State *state, Biquad f, size_t frames, size_t channels) {
  size_t c = 0;
#ifdef HAND
  typedef VECTOR(float, 16) f32x16;
  for (; c + 16 <= channels; c += 16) {
    f32x16 z1, z2;
    for (int l = 0; l < 16; l++) z1[l] = state[c + l].z1, z2[l] = state[c + l].z2;
    for (size_t t = 0; t < frames; t++) {
      f32x16 x = AT(f32x16, &in[t * channels + c]), y = f.b0 * x + z1;
      z1 = f.b1 * x - f.a1 * y + z2;
      z2 = f.b2 * x - f.a2 * y;
      AT(f32x16, &out[t * channels + c]) = y;
    }
    for (int l = 0; l < 16; l++) state[c + l] = (State){z1[l], z2[l]};
  }
#endif
  for (; c < channels; c++) {
    float z1 = state[c].z1, z2 = state[c].z2;
    for (size_t t = 0; t < frames; t++) {
      float x = in[t * channels + c], y = f.b0 * x + z1;
      z1 = f.b1 * x - f.a1 * y + z2;
      z2 = f.b2 * x - f.a2 * y;
      out[t * channels + c] = y;
    }
    state[c].z1 = z1, state[c].z2 = z2;
  }
}

static float *out, *in, *state;
static int size;
static void setup(int n) { size = n, out = floats(256 * n), in = floats(256 * n), state = floats(2 * n); }
static void run(void) { process(out, in, (State *)state, (Biquad){0.2f, 0.4f, 0.2f, -0.4f, 0.2f}, 256, size); }
BENCH(16)
