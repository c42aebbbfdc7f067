// Undoes PNG's average filter, for a run-time size of pixel.
#include "harness.h"

INLINE void undo_with(uint8_t *row, const uint8_t *above, size_t bytes, size_t bpp) {
  for (size_t i = bpp; i < bytes; i++) row[i] += (row[i - bpp] + above[i]) / 2;
}

KERNEL void undo(uint8_t *row, const uint8_t *above, size_t bytes, size_t bpp) {
#ifdef HAND
  if (bpp == 3) return undo_with(row, above, bytes, 3);
  if (bpp == 4) return undo_with(row, above, bytes, 4);
#endif
  undo_with(row, above, bytes, bpp);
}

static uint8_t *row, *above;
static int size;
static void setup(int n) { size = n, row = bytes(n), above = bytes(n); }
static void run(void) { undo(row, above, size, 3), undo(row, above, size, 4); }
BENCH(4000)
