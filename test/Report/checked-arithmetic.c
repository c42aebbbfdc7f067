// A sum that is checked for overflow is still a sum.
// RUN: env FROE_OPTIONS=-froe-force froe report %s -- -fsanitize=array-bounds,signed-integer-overflow -fsanitize-trap=all | FileCheck %s

float in[128], out[128];

// CHECK: changed, in smooth
// CHECK: when {{.*}}j < w - 1{{(,|$)}}
void smooth(int w) {
  for (int j = 1; j < w - 1; j++)
    out[j] = in[j - 1] + in[j + 1];
}
