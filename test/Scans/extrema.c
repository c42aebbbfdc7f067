// A minimum or maximum has the same winner among equals, zeros and NaNs.
//
// RUN: %compare %s | FileCheck %s
#include "Inputs/pages.h"

#include <math.h>

static void note_real(double value) { note_bytes(&value, 8); }

KERNEL void first_least(float *a, int n) {
  float least = a[0];
  int where = 0;
  // CHECK: extrema.c:[[@LINE+1]]:{{.*}} at once
  for (int i = 1; i < n; i++)
    if (a[i] < least) least = a[i], where = i;
  note_real(least), note(where);
}

KERNEL void last_least(float *a, int n) {
  float least = a[0];
  int where = 0;
  // CHECK: extrema.c:[[@LINE+1]]:{{.*}} at once
  for (int i = 1; i < n; i++)
    if (a[i] <= least) least = a[i], where = i;
  note_real(least), note(where);
}

// Here a NaN does win.
KERNEL void not_above(float *a, int n) {
  float least = a[0];
  // CHECK: extrema.c:[[@LINE+1]]:{{.*}} at once
  for (int i = 1; i < n; i++) least = least < a[i] ? least : a[i];
  note_real(least);
}

// The result is one of the elements.
KERNEL void in_memory(float *a, int n) {
  float *least = a + n / 2;
  // CHECK: extrema.c:[[@LINE+1]]:{{.*}} at once
  for (int i = 0; i < n; i++)
    if (a[i] < *least) *least = a[i];
  note_real(*least);
}

KERNEL void greatest_integer(float *reals, int n) {
  unsigned *a = (unsigned *)reals, most = 0;
  long where = -1;
  // CHECK: extrema.c:[[@LINE+1]]:{{.*}} at once
  for (long i = 0; i < n; i++)
    if (a[i] > most) most = a[i], where = i;
  note(most), note(where);
}

KERNEL void range(float *a, int n) {
  float least = a[0], most = -a[1];
  // CHECK: extrema.c:[[@LINE+1]]:{{.*}} at once
  for (int i = 1; i < n; i++) least = fminf(least, a[i]), most = fmaxf(-a[i], most);
  // C lets either zero win here.
  note_real(least + 0.0f), note_real(most + 0.0f);
}

int main(void) {
  void (*const scans[])(float *, int) = {first_least, last_least, not_above, in_memory,
                                         greatest_integer, range};
  const float specials[] = {0, -0.0f, NAN, -INFINITY, 7};
  enum { N = 110 };
  float *a = (float *)(arena() + ARENA) - N;
  FOR(which, 0, 5) {
    FOR(x, 0, 4) FOR(y, 0, 4) FOR(at, 0, N - 1) for (int gap = 1; gap < 70; gap *= 2) {
      FOR(i, 0, N - 1) a[i] = i ? 9 + i % 3 : 8;
      a[at] = specials[x], a[(at + gap) % N] = specials[y];
      scans[which](a, N);
    }
    show("extremum");
  }
}
