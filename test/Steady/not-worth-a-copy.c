// Copies and versions that would add code and gain nothing.
// RUN: %clang -O2 -Rpass=froe -Rpass-missed=froe -fno-caret-diagnostics -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='steady loop'

typedef struct { int width, height; float *data; } Image;
void process(Image *, int, int);
_Noreturn void fail(int);

// The only way around the call is to skip the inner loop.
void each_pixel(Image *image) {
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      process(image, x, y);
}

// A border that is tested once for each row is nothing beside the row.
void row_sums(float *restrict out, const float *m, const float *v, long n, long length) {
  for (long y = 0; y < n; y++) {
    float sum = y + 1 < n ? v[y + 1] : 0;
    for (long x = 0; x < length; x++)
      sum += m[y * length + x] * v[x];
    out[y] = sum;
  }
}

// No vector may reorder this sum, so a contiguous version would be no faster.
float strided_sum(const float *x, long stride, long n) {
  float sum = 0;
  for (long i = 0; i < n; i++)
    sum += x[i * stride];
  return sum;
}

// Where a clamp bites there is a border, which needs no version of its own.
// CHECK: :[[@LINE+2]]:3: remark: the steady loop runs without 2 clamps
void spread(float *restrict out, const float *in, long n, long radius) {
  for (long i = 0; i < n; i++)
    out[i] = in[i - radius > 0 ? i - radius : 0] + in[i + radius < n - 1 ? i + radius : n - 1];
}

// Once `next` has stopped moving, one iteration is left.
// CHECK: :[[@LINE+2]]:3: remark: the steady loop
void pairs(float *restrict out, const float *in, int n) {
  for (int i = 0, next = n > 1 ? 1 : n - 1; next < n || i == --next; i++, next++)
    out[i] = in[i] + in[next];
}

// Vectors take the absolute value of data for less than two halves would cost.
void cone(int *out, int n, int size, int centre) {
  for (int i = 0; i < n; i++) {
    if (i >= size)
      fail(i);
    out[i] = __builtin_abs(i - centre);
  }
}

// The vectorizer sinks this store by itself.
void total(int *sum, const int *x, long n) {
  for (long i = 0; i < n; i++)
    *sum += x[i];
}

// The loop stays scalar, and its two reloads are not what it waits for.
void scramble(unsigned char *out, const unsigned char *in, const int *key, long n) {
  unsigned state = 0;
  for (long i = 0; i < n; i++)
    out[i] = state = (state >> 3) ^ (in[i] * key[0] + key[1]);
}

// The tests would go only for masks of zero.
long skip_disjoint(unsigned long **sets, long n, unsigned long some, unsigned others) {
  long i = 0;
  for (; i < n; i++) {
    if (sets[i][0] & some) break;
    if (sets[i][1] & others) return -i;
  }
  return i;
}

// With several ways back to the outer loop, the inner one seldom runs to its count.
void sift(unsigned long **first, unsigned long **last, const unsigned long *have, unsigned long signs) {
  for (; first < last; first++)
    do {
      unsigned long *set = *first;
      if ((have[0] - set[0]) & signs) break;
      if ((have[1] - set[1]) & signs) { process(0, 0, 0); break; }
      *first = *--last;
      *last = set;
    } while (first < last);
}
