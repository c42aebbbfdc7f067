// Neighbours form one group, whose least and greatest offsets widen its footprint.
// RUN: %accesses | FileCheck %s

// CHECK: a: sequential at level 1, step 4, bytes -4 to 11, 412 bytes in 100 iterations
// CHECK-NEXT: | load of 4 at -4: a[i - 1]
// CHECK-NEXT: | load of 4 at 0: a[i]
// CHECK-NEXT: | load of 4 at 8: a[i + 2]
void taps(int *out, const int *a, long n) {
  for (long i = 0; i < n; i++)
    out[i] = a[i - 1] + a[i] + a[i + 2];
}
