// Compares two big numbers, from the most significant limb down.
#include <string.h>
#include "harness.h"

KERNEL int compare(const uint32_t *a, const uint32_t *b, int n) {
#ifdef HAND
  while (n >= 16 && !ANY((AT(i32x8, &a[n - 8]) != AT(i32x8, &b[n - 8])) | (AT(i32x8, &a[n - 16]) != AT(i32x8, &b[n - 16]))))
    n -= 16;
#endif
  for (int i = n - 1; i >= 0; i--) {
    if (a[i] > b[i]) return 1;
    if (a[i] < b[i]) return -1;
  }
  return 0;
}

static uint32_t *a, *b;
static int *order, size;
static void setup(int n) {
  size = n, a = (uint32_t *)ints(n), b = (uint32_t *)ints(n), order = ints(1);
  memcpy(b, a, n * sizeof *a);
  if (n) b[n / 11]++;
}
static void run(void) { *order = compare(a, b, size); }
BENCH(1500)
