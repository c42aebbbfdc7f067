// An incremented pointer is a base and a subscript, in either direction.
// RUN: %accesses | FileCheck %s

// CHECK: end: sequential at level 1, step -8, bytes -8 to -1, 800 bytes in 100 iterations
// CHECK: to: sequential at level 1, step 2, bytes 0 to 1
void reverse(short *to, const long long *from, const long long *end) {
  while (from != end)
    *to++ = *--end;
}
