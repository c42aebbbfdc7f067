// Small terms are added up in narrow integers, and no part wraps.
//
// RUN: %compare %s | FileCheck %s --implicit-check-not="adds up"
// RUN: froe-cc -O2 -froe-assist=false -Rpass=froe -c %s -o %t.o 2>&1 | not grep "adds up"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUM(name) __attribute__((noinline)) uint64_t name(uint8_t *restrict a, const int16_t *s, long n)

SUM(lines) {
  size_t count = 0;
  // CHECK: :[[@LINE+1]]:3: remark: adds up in 16 bits, 32768 iterations at a time
  for (long i = 0; i < n; i++) count += a[i] == 255;
  return count;
}

SUM(balance) {
  int depth = 7;
  // CHECK: :[[@LINE+1]]:3: remark: adds up in 16 bits, 16384 iterations at a time
  for (int i = n - 1; i >= 0; i--) depth += (a[i] == 0) - (a[i] == 255);
  return depth;
}

SUM(offset) {
  int64_t total = 1;
  // CHECK: :[[@LINE+1]]:3: remark: adds up in 32 bits, 32768 iterations at a time
  for (const int16_t *end = s + n; s != end; s++) total -= *s;
  return total;
}

SUM(squares) {
  uint64_t total = 0;
  // CHECK: :[[@LINE+1]]:3: remark: adds up in 32 bits, 65536 iterations at a time
  for (long i = 0; i < n; i++) total += (a[i] - (uint8_t)~a[i + 1]) * (a[i] - (uint8_t)~a[i + 1]);
  return total;
}

SUM(bright) {
  uint64_t total = 0, count = 0;
  // CHECK: :[[@LINE+1]]:3: remark: adds up in 32 bits, 16777216 iterations at a time
  for (long i = 0; i < n; i++)
    if (a[i] > 100) total += a[i], count++;
  return total * 31 + count;
}

SUM(clip) {
  long clipped = 0, i = 0;
  // CHECK: :[[@LINE+1]]:3: remark: adds up in 16 bits
  for (; i < n; i++) clipped += a[i] > 254, a[i] ^= 1;
  return clipped * 31 + i;
}

// Two such terms would fill 32 bits.
SUM(energy) {
  int64_t total = 0;
  for (long i = 0; i < n; i++) total += s[i] * s[i];
  return total;
}

SUM(running) {
  uint64_t total = 0, seen = 0;
  for (long i = 0; i < n; i++) total += a[i], seen ^= total;
  return seen;
}

SUM(looked_up) {
  uint64_t total = 0;
  for (long i = 0; i < n; i++) total += a[a[i]];
  return total;
}

SUM(wide_counter) {
  uint64_t count = 0;
  for (long i = 0; i < n; i++) count += a[i] < i;
  return count;
}

SUM(own_width) {
  uint64_t count = 0;
#pragma clang loop vectorize_width(64)
  for (long i = 0; i < n; i++) count += a[i] == 0;
  return count;
}

int main(void) {
  enum { MOST = (1 << 24) + (1 << 20) };
  uint64_t (*const sums[])(uint8_t *, const int16_t *, long) = {
      lines, balance, offset, squares, bright, clip, energy, running, looked_up, wide_counter, own_width};
  const long counts[] = {0, 1, 5, 32, 33, 64, 65, 129, 257, 1000, 16385, 32768, 32769, 65537, 200001, MOST};
  uint8_t *a = malloc(MOST + 1);
  int16_t *s = malloc(MOST * 2);
  // The first two fill each part to its limit.
  for (int data = 0; data < 3; data++) {
    for (long i = 0; i < MOST; i++) {
      a[i] = a[i + 1] = data == 0 ? 255 : data == 1 ? 0 : i * i >> 3;
      s[i] = data == 0 ? INT16_MIN : data == 1 ? INT16_MAX : i * i;
    }
    for (int k = 0; k < 11; k++)
      for (int c = 0; c < 16; c++) printf("%llx\n", (unsigned long long)sums[k](a, s, counts[c]));
  }
}
