// A length that the program has just loaded sends a short loop to the tail before any other test.
// RUN: %compare %s | FileCheck %s
// RUN: %clang -std=gnu23 -O2 -fno-discard-value-names -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
#include "trial.h"

typedef struct { unsigned char *data; long size; } Row;

// CHECK: invert: split; vector loop; tests: none
// IR-LABEL: define {{.*}} @invert(
// IR: %[[SIZE:.*]] = load i64, ptr %size
// IR-NOT: {{load|ptrtoint}}
// IR: br i1
// IR-NOT: {{load|ptrtoint}}
// IR: br i1
// IR-LABEL: {{^}}}
void invert(Row *row) {
  for (long i = 0; i < row->size; i++)
    row->data[i] ^= 255;
}

__attribute__((noinline)) void extend(Row *row, long by) { row->size += by; }

// The length before the call says nothing about the length after it.
// CHECK: extended: split; vector loop; tests: none
void extended(Row *row, long by) {
  long i = row->size;
  extend(row, by);
  do
    row->data[i] ^= 255;
  while (++i < row->size);
}

PLAIN Row *row_of(long size, long room) {
  Row *row = (Row *)bytes(sizeof(Row));
  *row = (Row){bytes(room), size};
  return row;
}

EDGES {
  FOR(n, 0, 40) TRY(invert(row_of(n, n)));
  FOR(n, 1, 40) TRY(extended(row_of(2, n + 2), n));
}
TYPICAL {
  TRY(invert(row_of(4000, 4000)));
  TRY(extended(row_of(2, 4002), 4000));
}
