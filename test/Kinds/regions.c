// A loop is cut where conditions on its counter turn, and regions that do nothing are skipped.
// RUN: %compare %s | FileCheck %s
// RUN: remarks() { %clang -std=gnu23 -O2 -Rpass=froe -c %s -o %t.o "$@" 2>&1; }
// RUN: remarks | FileCheck %s --check-prefix=REMARK --implicit-check-not='loop cut'
// RUN: remarks -mllvm -froe-regions=false | not grep 'loop cut'
#include "trial.h"

// CHECK: band: {{.*}} vector loop; tests: none
int band(const int *row, int n, int centre, int half) {
  int sum = 0;
  // REMARK: :[[@LINE+1]]:3: remark: loop cut into 3 regions, skipping 2 where it does nothing
  for (int c = 0; c < n; c++)
    if (abs(c - centre) <= half)
      sum ^= row[c];
  return sum;
}

// CHECK: phases: {{.*}} vector loop; tests: none
void phases(int *restrict out, const int *in, long n, long a, long b, long c, long d) {
  // REMARK: :[[@LINE+1]]:3: remark: loop cut into 5 regions, skipping 1 where it does nothing
  for (long i = 0; i < n; i++)
    if (i < a)
      out[i] = 7;
    else if (i < b)
      out[i] ^= in[i];
    else if (i < c)
      continue;
    else if (i < d)
      out[i] = in[i] / 2;
    else
      out[i] = ~out[i];
}

// The check fails on the same iteration, after the same stores.
void checked(int *out, long size, long n, long from) {
  // REMARK: :[[@LINE+1]]:3: remark: loop cut into 2 regions, skipping 1 where it does nothing
  for (long i = 0; i < n; i++)
    if (i >= from) {
      if (i >= size)
        fail(i, size);
      out[i] ^= 5;
    }
}

void refused_border(int *restrict out, const int *in, long n) {
  for (long i = 0; i < n; i++)
    if (i + 2 < n)
      out[i] = in[i + 2];
}

void refused_call(long n, long from) {
  for (long i = 0; i < n; i++)
    if (i >= from)
      note(i);
}

void refused_running_sum(unsigned char *restrict out, const unsigned char *in, long n, long from, long last) {
  long sum = 0;
  for (long i = 0; i < n; i++) {
    sum += i + from > last ? 7 : in[i + from];
    out[3 * i] = sum * 0.25f, out[3 * i + 1] = sum * 0.5f, out[3 * i + 2] = sum * 0.75f;
  }
}

void refused_no_count(int *out, const unsigned char *text, long from) {
  for (long i = 0; text[i]; i++)
    if (i >= from)
      out[i] = 1;
}

void refused_square(int *out, long n, long from) {
  for (long i = 0; i < n; i++)
    if (i * i >= from)
      out[i] = 1;
}

EDGES {
  FOR(centre, -2, 12) FOR(half, -1, 12) TRY(note(band(ints(100), 100, centre * 11, half * 7)));
  TRY(note(band(ints(100), 100, INT32_MAX, INT32_MAX - 50)));
  FOR(a, -1, 3) FOR(b, -1, 3) FOR(c, -1, 3) FOR(d, -1, 3)
    TRY(phases(ints(200), ints(200), 200, a * 70, b * 71, c * 69, d * 72));
  TRY(phases(ints(200), ints(200), 200, INT64_MIN, 50, 90, INT64_MAX));
  FOR(size, 0, 8) FOR(from, -1, 8) TRY(checked(ints(size * 15), size * 15, 100, from * 14));
}
TYPICAL {
  TRY(note(band(ints(9000), 9000, 4000, 1000)));
  TRY(phases(ints(9000), ints(9000), 9000, 500, 7000, 8000, 8500));
}
