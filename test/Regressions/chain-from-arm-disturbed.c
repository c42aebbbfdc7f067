// An arm loads what the iteration before has stored, unless another store has come between.
//
// RUN: env FROE_OPTIONS=-froe-force clang -O2 -fpass-plugin=%plugin -Rpass=froe %s -o %t 2>&1 | FileCheck %s
// RUN: clang -O2 %s -o %t.stock && %t.stock > %t.expected && %t | diff %t.expected -

#include <stdio.h>

// CHECK: the steady loop runs without
__attribute__((weak)) void runs(int *length, int *seen, const char *text, long n) {
  for (long i = 1; i < n; i++) {
    int own = length[i] = text[i] ? length[i - 1] + 1 : 0;
    seen[i] = 2 * own;
  }
}

int main(void) {
  char text[200];
  for (int i = 0; i < 200; i++) text[i] = i % 9;
  for (int distance = -2; distance <= 200; distance += distance < 2 ? 1 : 198) {
    int cells[404] = {0};
    runs(cells + 2, cells + 2 + distance, text, 200);
    for (int i = 0; i < 404; i++) printf("%d\n", cells[i]);
  }
}
