// An access is sequential, strided or invariant, with its element size and footprint.
// RUN: %accesses | FileCheck %s

// CHECK-DAG: in: strided at level 1, step 12, bytes 0 to 3, 1192 bytes in 100 iterations
// CHECK-DAG: wide: strided at level 1, step 2*pitch, bytes 0 to 1{{$}}
// CHECK-DAG: | load of 2 at 0: wide[i * pitch]
// CHECK-DAG: k: invariant, bytes 0 to 3{{$}}
// CHECK-DAG: out: sequential at level 1, step 4, bytes 0 to 3, stores cover their range, 400 bytes in 100 iterations
// CHECK-DAG: | store of 4 at 0: out[i]
void patterns(int *out, const int *in, const short *wide, const int *k, long pitch, long n) {
  for (long i = 0; i < n; i++)
    out[i] = in[3 * i] + wide[i * pitch] + *k;
}
