// Values that pass from one iteration to the next, or outlive the nest, keep their order.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: energy: runs together, as vectors
NEST float energy(const float *in, const float *taps, long n, long count) {
  float total = 0;
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += taps[k] * in[i + k];
    total += sum * sum;
  }
  return total;
}

// CHECK: differences: runs together, as vectors
NEST float differences(float *out, const float *in, long n, long count) {
  float before = 0;
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    out[i] = sum - before;
    before = sum;
  }
  return before;
}

// CHECK: stepping: runs together, as vectors
NEST void stepping(float *out, const float *terms, long n, long count) {
  float x = -1;
  for (long i = 0; i < n; i++, x += 0.01f) {
    float value = 0;
    for (long k = 0; k < count; k++)
      value = value * x + terms[k];
    out[i] = value;
  }
}

// CHECK: histogram: runs together, as vectors
NEST void histogram(float *restrict bins, const int *bin, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    bins[bin[i]] = bins[bin[i]] * 0.5f + sum;
  }
}

// The inner loop needs what the iteration before has summed.
// CHECK: fed_back: one at a time: each iteration needs `before`
NEST void fed_back(float *out, const float *in, long n, long count) {
  float before = 1;
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++) {
      sum += in[i + k];
      out[i] += before * k;
    }
    before = sum;
  }
}

// CHECK-NOT: sometimes: runs together
NEST float sometimes(float *restrict out, const float *in, long n, long count) {
  float total = 0;
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    if (sum > 0)
      out[i] = total += in[i];
  }
  return total;
}

PLAIN static void all(long n, long count) {
  TRY(note_real(energy(floats(n + count - 1), floats(count), n, count)));
  TRY(note_real(differences(floats(n), floats(n + count - 1), n, count)));
  TRY(stepping(floats(n), floats(count), n, count));
  TRY(fed_back(floats(n), floats(n + count - 1), n, count));
  TRY(note_real(sometimes(floats(n), floats(n + count - 1), n, count)));
  TRY(histogram(floats(5), below(5, n), floats(n + count - 1), n, count));
}
EDGES { FOR_COUNT(n) FOR(count, 1, 3) all(n, count); }
TYPICAL { all(200, 20); }
