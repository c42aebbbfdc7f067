// An access that only some iterations perform says so, and covers no range.
// RUN: %accesses | FileCheck %s

// CHECK: | load of 4 at 0: in[i]
// CHECK: | conditional load of 4 at 0: other[i]
// CHECK: out: sequential {{.*}} stores leave gaps
// CHECK-NEXT: | conditional store of 4 at 0: out[i]
void choose(int *out, const int *in, const int *other, long n) {
  for (long i = 0; i < n; i++)
    if (in[i] > 0)
      out[i] = other[i];
}
