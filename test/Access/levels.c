// An access sits in the loop that moves it, wherever it is written.
// RUN: %accesses | FileCheck %s

// CHECK: 4*k1 + r: sequential at level 1
// CHECK: 4*k2 + c: sequential at level 2
// CHECK: 4*k1*w + 4*k2 + m: sequential at level 2
void outer_product(int *m, const int *r, const int *c, long h, long w) {
  for (long y = 0; y < h; y++)
    for (long x = 0; x < w; x++)
      m[y * w + x] = r[y] * c[x];
}
