// Smooths a signal again and again, repeating the samples at its ends.
#include <stdio.h>

enum { Length = 4096, Passes = 20000 };

static int clamp(int i, int n) { return i < 0 ? 0 : i >= n ? n - 1 : i; }

__attribute__((noinline)) void smooth(short *out, const short *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = (in[clamp(i - 1, n)] + 2 * in[i] + in[clamp(i + 1, n)] + 2) >> 2;
}

int main(void) {
  static short a[Length], b[Length];
  for (int i = 0; i < Length; i++)
    a[i] = i * i % 1009;
  for (int pass = 0; pass < Passes; pass += 2) {
    smooth(b, a, Length);
    smooth(a, b, Length);
  }
  long sum = 0;
  for (int i = 0; i < Length; i++)
    sum += a[i];
  printf("smooth: %ld\n", sum);
}
