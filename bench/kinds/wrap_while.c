// Reads a delay line, and brings the index into range with `while`.
#include "harness.h"
KERNEL void echo(float *out, const float *line, int length, int head, int n) {
#ifndef HAND
  for (int i = 0; i < n; i++) {
    int at = head + i;
    while (at >= length) at -= length;
    out[i] += line[at] * 0.5f;
  }
#else
  for (int i = 0; i < n;) {
    int at = (head + i) % length, run = MIN(n - i, length - at);
    for (int j = 0; j < run; j++) out[i + j] += line[at + j] * 0.5f;
    i += run;
  }
#endif
}
static float *out, *line; static int size;
static void setup(int n) { size = n, out = floats(n), line = floats(n + 3); }
static void run(void) { echo(out, line, size + 3, size / 3, size); }
BENCH(3000)
