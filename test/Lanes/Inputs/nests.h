// What the tests of nests add to trial.h.

#include "trial.h"

#ifdef __cplusplus
#define NEST extern "C" __attribute__((noinline))
#else
#define NEST __attribute__((noinline))
#endif

// Counts of iterations on both sides of each size of group.
#define FOR_COUNT(n)                                                           \
  for (long n = 0; n <= 70; n += n % 16 < 2 || n % 16 > 14 || n < 9 ? 1 : 3)

#pragma clang optimize off

static double *doubles(long n) {
  double *all = (double *)bytes(8 * n);
  FOR(i, 0, n - 1) all[i] = *(signed char *)(all + i) / 7.0;
  return all;
}

// Numbers from zero up to limit - 1.
static int *below(long limit, long n) {
  int *all = ints(n);
  FOR(i, 0, n - 1) all[i] = abs(all[i]) % limit;
  return all;
}

// Pointers to the rows of one matrix, from the last row to the first.
static float **rows_of(float *matrix, long height, long width) {
  float **rows = (float **)bytes(8 * height);
  FOR(y, 0, height - 1) rows[y] = matrix + (height - 1 - y) * width;
  return rows;
}

static void note_real(double value) {
  uint64_t bits;
  memcpy(&bits, &value, 8);
  note(bits);
}

#pragma clang optimize on
