// An access hangs under the load that its address comes from.
// RUN: %accesses | FileCheck %s

// CHECK-LABEL: in 'indexed'
// CHECK-NEXT: {{^  [^ ].*}} index: sequential at level 1
// CHECK: {{^    [^ ].*}} a: random at level 1
// CHECK-NEXT: load of 4 at 0: a[index[i]]
int indexed(const int *a, const long *index, long n) {
  int sum = 0;
  for (long i = 0; i < n; i++)
    sum += a[index[i]];
  return sum;
}

struct Image { unsigned char **rows; };

// CHECK-LABEL: in 'columns'
// CHECK-NEXT: {{^  img}}: invariant
// CHECK: {{^    [^ ].*}} img->rows: sequential at level 1
// CHECK: {{^      [^ ].*}} img->rows[y]: sequential at level 2, step 1
// CHECK: {{^  [^ ].*}} sums: sequential at level 2
void columns(struct Image *img, int *sums, long h, long w) {
  for (long y = 0; y < h; y++)
    for (long x = 0; x < w; x++)
      sums[x] += img->rows[y][x];
}
