// A load under a condition is hoisted, but never performed if the loop would not.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned char *table; unsigned char fill; } Style;

// CHECK: by_counter: split; vector loop; tests: none; loads: 1; stores: 1
void by_counter(unsigned char *row, long n, long from, const Style *style) {
  for (long i = 0; i < n; i++)
    if (i >= from)
      row[i] += *style->table;
}

// CHECK: by_data: split; {{.*}}; loads: 1; stores: 1
void by_data(unsigned char *row, long n, Style *const *style) {
  for (long i = 0; i < n; i++)
    row[i] = row[i] < 200 ? *(*style)->table + (*style)->fill : 1;
}

EDGES {
  FOR(n, 0, 50) {
    TRY(by_counter(bytes(n), n, n, unmapped()));
    TRY(by_data(memset(bytes(n), 200, n), n, unmapped()));
    unsigned char *row = bytes(50);
    Style style = {row + n - 1, 4}, *p = &style;
    TRY(by_counter(row, 50, 3, p), by_data(row, 50, &p));
  }
}
TYPICAL {
  Style style = {(unsigned char *)"x", 4}, *p = &style;
  TRY(by_counter(bytes(4000), 4000, 3, p));
  TRY(by_data(bytes(4000), 4000, &p));
}
