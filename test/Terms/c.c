// RUN: clang -O1 -g -S -emit-llvm %s -o - | print-terms | FileCheck %s
// RUN: clang -O1 -S -emit-llvm %s -o - | print-terms | FileCheck %s --check-prefix=BARE

struct Image {
  unsigned char **rows;
  int width, height;
  struct { short r, g; } palette[16];
};

// CHECK-LABEL: function chain
// CHECK-DAG: test x + 1 < in->width;
// CHECK-DAG: load in->rows[y] in in->rows;
// CHECK-DAG: load in->rows[y][x] in in->rows[y];
// CHECK-DAG: load *tone in tone;
// CHECK-DAG: store out[x] in out;
// BARE-LABEL: function chain
// BARE: store argument1[...] in argument1;
// BARE-LABEL: function member_array
void chain(unsigned char *out, struct Image *in, const int *tone, int y) {
  for (int x = 0; x < in->width; x++)
    out[x] = in->rows[y][x] + *tone;
}

// CHECK-LABEL: function member_array
// CHECK: load in->palette[i - 1].g in in->palette;
int member_array(struct Image *in, long i) { return in->palette[i - 1].g; }

float grid[64][128];
// CHECK-LABEL: function neighbours
// CHECK-DAG: load grid[i][j - 1] in grid;
// CHECK-DAG: load grid[i - 1][j] in grid;
float neighbours(long i, long j) { return grid[i][j - 1] + grid[i - 1][j]; }

static int lesser(int a, int b) { return a < b ? a : b; }
// The helper's own names for its arguments mean nothing at the call.
// CHECK-LABEL: function clamped
// CHECK: load größe[min(x + 1, w - 1)] in größe;
int clamped(int *größe, int x, int w) { return größe[lesser(x + 1, w - 1)]; }

// CHECK-LABEL: function parentheses
// CHECK: test ((b + a) & 7) == c;
int parentheses(int a, int b, int c) { return ((a + b) & 7) == c; }

#define TWICE(v) ((v) * (v) + n)
// Spelled in full, this would have 256 leaves.
// CHECK-LABEL: function bounded
// CHECK: test {{.{1,120}\.\.\.}};
int bounded(unsigned n) {
  return TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(n)))))))) > 5;
}
