// The pictures of known stencils, in their steady state.
// RUN: froe report %s -- -O3 | FileCheck %s
// RUN: froe report %s -- -O3 -x c++ -Drestrict=__restrict | FileCheck %s

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// LLVM has already replaced the middle load by the last iteration's value.
// CHECK-LABEL: , in three_taps
// CHECK: accesses src[k]: sequential load, at offsets -1, 0, +1{{$}}
void three_taps(double *restrict dst, const double *restrict src, long len) {
  for (long k = 1; k < len - 1; k++)
    dst[k] = src[k - 1] + src[k] + src[k + 1];
}

// LLVM has peeled the first iteration, which is a head all the same.
// CHECK-LABEL: changed, in edges
// CHECK: when 1 <= x < w - 1{{$}}
// CHECK-NEXT: otherwise the original loop runs before and after
// CHECK: accesses in[x]: sequential load, at offsets -1, +1, away from the borders
void edges(int *restrict out, const int *in, int w) {
  for (int x = 0; x < w; x++)
    out[x] = in[x > 0 ? x - 1 : 0] - in[x + 1 < w ? x + 1 : x];
}

// CHECK-LABEL: , in wrapped
// CHECK: in[x]: sequential load, at offsets -1, +1, away from the borders
void wrapped(int *restrict out, const int *in, int w) {
  for (int x = 0; x < w; x++)
    out[x] = in[(x + w - 1) % w] - in[(x + 1) % w];
}

// A clamp of data is no border.
// CHECK-LABEL: , in clamped_data
// CHECK: table[{{.*}}]: random load{{$}}
void clamped_data(int *restrict out, const int *in, const int *table, int n) {
  for (int x = 0; x < n; x++)
    out[x] = table[MIN(in[x], 255)];
}

// CHECK-LABEL: changed, in padded
// CHECK: when 1 <= x < w - 1, and 1 <= y < h - 1{{$}}
// CHECK: accesses in[y * w + x]: conditional sequential load
// CHECK-NEXT: -1 0 +1
// CHECK-NEXT: row -1 x x x
// CHECK-NEXT: row 0 x x x
// CHECK-NEXT: row +1 x x x
// CHECK-NEXT: out[y * w + x]: sequential store
void padded(float *restrict out, const float *in, int w, int h) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      float sum = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
          if (x + dx >= 0 && x + dx < w && y + dy >= 0 && y + dy < h)
            sum += in[(y + dy) * w + x + dx];
      out[y * w + x] = sum;
    }
}

// Not symmetrical, so that a picture that is turned or mirrored fails.
// CHECK-LABEL: changed, in clamped
// CHECK: accesses in[y * w + x]: sequential load, away from the borders
// CHECK-NEXT: -1 0 +1 +2
// CHECK-NEXT: row -1 x . . .
// CHECK-NEXT: row 0 . x . .
// CHECK-NEXT: row +1 . . . x
void clamped(int *restrict out, const int *in, int w, int h) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      out[y * w + x] = in[MAX(y - 1, 0) * w + MAX(x - 1, 0)] + in[y * w + x] +
                       in[MIN(y + 1, h - 1) * w + MIN(x + 2, w - 1)];
}

// No access is at the centre.
// CHECK-LABEL: , in jacobi
// CHECK: accesses from[i][j]: sequential load
// CHECK-NEXT: -1 0 +1
// CHECK-NEXT: row -1 . x .
// CHECK-NEXT: row 0 x . x
// CHECK-NEXT: row +1 . x .
float from[100][200], to[100][200];
void jacobi(void) {
  for (int i = 1; i < 99; i++)
    for (int j = 1; j < 199; j++)
      to[i][j] = from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1];
}

// `best` takes the counter's value at times, and is not its name.
// CHECK-LABEL: , in nearest
// CHECK: accesses distance[i]: sequential load
int nearest(const float *distance, int n) {
  int best = 0;
  float least = 1e9;
  for (int i = 0; i < n; i++)
    if (distance[i] < least)
      least = distance[i], best = i;
  return best;
}

// A pointer that moves is not indexed from where it started.
// CHECK-LABEL: , in weigh
// CHECK: accesses {{\*w|w\[\.\.\.\]}}: sequential load
float weigh(const float *w, const float *in, int n) {
  float sum = *w++;
  for (int k = 0; k < n; k++)
    sum += *w++ * in[k];
  return sum;
}

// LLVM keeps this counter in two widths.
// CHECK-LABEL: , in narrow
// CHECK: accesses bytes[x]: sequential load
unsigned long narrow(const unsigned char *bytes, unsigned long n) {
  unsigned long sum = 0;
  for (unsigned x = 0; x != n; x++)
    sum += bytes[x];
  return sum;
}
