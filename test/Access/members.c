// The members of an element form one group, which its stores cover or not.
// RUN: %accesses | FileCheck %s

struct Point { int x, y, z; };

// CHECK: all: sequential at level 1, step 12, bytes 0 to 11, stores cover their range
// CHECK-DAG: | store of 4 at 0: all[i].x
// CHECK-DAG: | store of 4 at 4: all[i].y
// CHECK-DAG: | store of 4 at 8: all[i].z
// CHECK: some: strided at level 1, step 12, bytes 0 to 11, stores leave gaps
void reset(struct Point *all, struct Point *some, long n) {
  for (long i = 0; i < n; i++) {
    all[i].x = all[i].y = all[i].z = 0;
    some[i].x = some[i].z = 1;
  }
}
