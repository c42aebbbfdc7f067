// Each nest that gets no lanes has a remark that says why.
// RUN: %together %s | FileCheck %s
#include "nests.h"

#include <math.h>

#define SUM(...)                   \
  float sum = 0;                   \
  for (long k = 0; k < count; k++) \
  sum += __VA_ARGS__

// CHECK: cases: one at a time: its control flow is irregular
NEST void cases(float *out, const float *in, const int *kinds, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM(in[i + k]);
    switch (kinds[i]) {
    case 0: out[i] = sum; break;
    case 1: out[i] -= sum; break;
    case 3: out[i] *= sum; break;
    case 4: out[i] /= sum; break;
    case 5: out[i] += sum * sum; break;
    case 6: out[i] = 1 / sum; break;
    case 7: out[i] = sum - out[i]; break;
    }
  }
}

// CHECK: until_zero: one at a time: its count is not known when it starts
NEST void until_zero(float *out, const float *in, const int *more, long count) {
  for (long i = 0; more[i]; i++) {
    SUM(in[i + k]);
    out[i] = sum;
  }
}

// CHECK: endless: one at a time: its inner loop might never end
NEST void endless(float *out, const float *in, long n) {
  for (long i = 0; i < n; i++) {
    float x = in[i], sum = 0;
    for (;;) {
      sum += x;
      if ((x /= 2) < 1)
        break;
    }
    out[i] = sum;
  }
}

// CHECK: sines: one at a time: it calls `sinf`
NEST void sines(float *out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM(sinf(in[i + k]));
    out[i] = sum;
  }
}

// CHECK: device: one at a time: it has an operation that lanes do not take
NEST void device(volatile float *out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM(in[i + k]);
    out[i] = sum;
  }
}

// CHECK: too_large: one at a time: it may be left at a point that depends on its data
NEST void too_large(float *out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM(in[i + k]);
    if (sum > 300)
      fail(i, 0);
    out[i] = sum;
  }
}

// CHECK: one_sum: one at a time: each iteration needs `total` from the one before
NEST void one_sum(float *out, const float *in, long n, long count) {
  float total = 0;
  for (long i = 0; i < n; i++) {
    for (long k = 0; k < count; k++)
      total += in[i + k];
    out[i] = total;
  }
}

// CHECK: recursive: one at a time: `data[{{.*}}]` may meet `data[{{.*}}]` of another iteration
NEST void recursive(float *data, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM(data[i + k] / 8);
    data[i + count] = sum;
  }
}

// CHECK: one_place: one at a time: several iterations may store to `{{.*}}out{{.*}}`
NEST void one_place(float *restrict out, const float *in, const int *at, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM(in[i + k], out[at[i + k]] = sum);
  }
}

// CHECK: anywhere: one at a time: that would be no faster
NEST void anywhere(float *restrict out, const float *in, const int *at, long n, long count) {
  for (long i = 0; i < n; i++) {
    SUM(at[i * count + k] ? 1000 / at[i * count + k] : in[k]);
    out[i] = sum;
  }
}

// CHECK: extended: one at a time: it has an operation that lanes do not take
NEST void extended(long double *out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    long double sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    out[i] = sum;
  }
}

EDGES {}
TYPICAL {
  TRY(cases(floats(50), floats(54), below(4, 50), 50, 5));
  int *more = below(1, 50);
  FOR(i, 0, 48) more[i] = 1;
  TRY(until_zero(floats(50), floats(54), more, 5));
  TRY(endless(floats(50), floats(50), 50));
  TRY(sines(floats(50), floats(54), 50, 5));
  TRY(device(floats(50), floats(54), 50, 5));
  TRY(too_large(floats(50), floats(54), 50, 5));
  TRY(one_sum(floats(50), floats(54), 50, 5));
  TRY(recursive(floats(55), 50, 5));
  TRY(one_place(floats(4), floats(54), below(4, 54), 50, 5));
  TRY(anywhere(floats(50), floats(5), below(3, 250), 50, 5));
}
