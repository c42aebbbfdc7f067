// Converts samples to bytes in a format that a chain of `else if` picks for each one.
#include <vector>
#include "harness.h"
struct Encoder { enum Format { High, Offset, Clipped } format; std::vector<uint8_t> out; };
INLINE uint8_t convert(Encoder::Format format, int16_t s) {
  if (format == Encoder::High) return s >> 8;
  else if (format == Encoder::Offset) return (s >> 2) + 128;
  else return s < 0 ? 0 : s > 255 ? 255 : s;
}
KERNEL void encode(Encoder &e, const int16_t *in) {
#ifndef HAND
  for (size_t i = 0; i < e.out.size(); i++) e.out[i] = convert(e.format, in[i]);
#else
  uint8_t *out = e.out.data(); size_t n = e.out.size();
  if (e.format == Encoder::High) for (size_t i = 0; i < n; i++) out[i] = convert(Encoder::High, in[i]);
  else if (e.format == Encoder::Offset) for (size_t i = 0; i < n; i++) out[i] = convert(Encoder::Offset, in[i]);
  else for (size_t i = 0; i < n; i++) out[i] = convert(Encoder::Clipped, in[i]);
#endif
}
static Encoder e[3]; static int16_t *in;
static void setup(int n) {
  in = shorts(n);
  for (int f = 0; f < 3; f++) e[f] = {Encoder::Format(f), std::vector<uint8_t>(n)}, watch(e[f].out.data(), n);
}
static void run() { for (Encoder &each : e) encode(each, in); }
BENCH(4000)
