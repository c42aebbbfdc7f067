// Every reader runs at each offset around both ends of each length. A failure
// must name the same index and line, after the same stores.
// RUN: %compare clang %s | FileCheck %s --implicit-check-not=adjacent
// RUN: FileCheck %s --check-prefix=IR < %t.ll

#include <limits.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define KERNEL __attribute__((noinline))
static jmp_buf failed;
static uint8_t bytes[64], other[64];
KERNEL _Noreturn void fail(long index, int line) {
  printf("index %ld at line %d,", index, line);
  longjmp(failed, 1);
}
#define CHECKED(p, i, bad) (*((bad) ? fail(i, __LINE__), p : &p[i]))
#define AT(p, i) CHECKED(p, i, (i) >= n)
#define SIGNED_AT(p, i) CHECKED(p, i, (i) < 0 || (i) >= n)
#define WORD(at, o) (at(p, o) | at(p, o + 1) << 8 | at(p, o + 2) << 16 | (uint32_t)at(p, o + 3) << 24)

// CHECK: wide_index: merged 4 adjacent checks
// IR-LABEL: define {{.*}}@wide_index
// IR: load i32
KERNEL uint32_t wide_index(uint8_t *p, size_t n, size_t o) { return WORD(AT, o); }

// CHECK: narrow_index: merged 4 adjacent checks
// IR-LABEL: define {{.*}}@narrow_index
// IR: load i32
KERNEL uint32_t narrow_index(uint8_t *p, size_t n, uint32_t o) { return WORD(AT, o); }

// CHECK: narrow_both: merged 4 adjacent checks
// IR-LABEL: define {{.*}}@narrow_both
// IR: load i32
KERNEL uint32_t narrow_both(uint8_t *p, uint32_t n, uint32_t o) { return WORD(AT, o); }

// CHECK: signed_index: merged 4 adjacent checks
// IR-LABEL: define {{.*}}@signed_index
// IR: load i32
KERNEL uint32_t signed_index(uint8_t *p, int n, int o) { return WORD(SIGNED_AT, o); }

// CHECK: int_as_size: merged 4 adjacent checks
// IR-LABEL: define {{.*}}@int_as_size
// IR: load i32
// IR-LABEL: {{^}}}
KERNEL uint32_t int_as_size(uint8_t *p, size_t n, int o) { return WORD(AT, o); }

// CHECK: fixed_length: merged 4 adjacent checks
KERNEL uint32_t fixed_length(uint8_t *p, size_t o) {
  const size_t n = 9;
  return WORD(AT, o);
}

// CHECK: around: merged 3 adjacent checks
KERNEL uint32_t around(uint8_t *p, size_t n, size_t o) { return AT(p, o + 2) + 2 * AT(p, o - 2) + 3 * AT(p, o); }

// CHECK: writes: merged 3 adjacent checks
KERNEL uint32_t writes(uint8_t *p, size_t n, size_t o) {
  AT(p, o) = 1;
  AT(p, o + 1) = 2;
  AT(p, o + 2) = 3;
  return 0;
}

// CHECK: two_buffers: merged 6 adjacent checks
KERNEL uint32_t two_buffers(uint8_t *p, size_t n, size_t o, uint8_t *q, size_t at) {
  for (int k = 0; k < 3; k++) {
    uint8_t byte = AT(p, o + k);
    AT(q, at + k) = byte;
  }
  return 0;
}

// CHECK: returns_error: merged 3 adjacent checks
KERNEL uint32_t returns_error(uint8_t *p, size_t n, size_t o) {
  if (o >= n) return -1;
  p[o] = 7;
  if (o + 1 >= n) return -2;
  p[o + 1] = 8;
  if (o + 2 >= n) return -3;
  return p[o + 2];
}

// CHECK: listed: merged 2 adjacent checks
KERNEL uint32_t listed(uint8_t *p, size_t n, const size_t *offsets, int count) {
  uint32_t sum = 0;
  for (int i = 0; i < count; i++) sum = sum * 3 + AT(p, offsets[i]) + (AT(p, offsets[i] + 1) << 8);
  return sum;
}

// Refused: a call comes between the checks.
KERNEL uint32_t calls_between(uint8_t *p, size_t n, size_t o) {
  printf("%d ", AT(p, o));
  printf("%d ", AT(p, o + 1));
  return AT(p, o + 2);
}

// Refused: the store may change the length.
KERNEL uint32_t length_may_change(uint8_t *p, uint8_t *length, size_t o) {
  CHECKED(p, o, o >= *length) = 0;
  CHECKED(p, o + 1, o + 1 >= *length) = 0;
  return CHECKED(p, o + 2, o + 2 >= *length);
}

#define TRY(call) do { \
    for (int i = 0; i < 64; i++) bytes[i] = other[i] = 3 * i + 1; \
    if (!setjmp(failed)) printf("%u", call); \
    unsigned digest = 0; \
    for (int i = 0; i < 64; i++) digest = digest * 31 + bytes[i] + 7 * other[i]; \
    printf(" %u\n", digest); \
  } while (0)

int main(void) {
  static const long edges[] = {0, 8, INT_MAX - 8, UINT_MAX, LONG_MAX - 8, LONG_MIN + 8};
  static size_t n, k;
  for (n = 0; n < 11; n++)
    for (k = 0; k < 6 * 9; k++) {
      size_t o = edges[k / 9] + k % 9 - 4, offsets[] = {0, o, 1};
      TRY(wide_index(bytes, n, o));
      TRY(narrow_index(bytes, n, o));
      TRY(narrow_both(bytes, n, o));
      TRY(signed_index(bytes, n - 2, o));
      TRY(int_as_size(bytes, n, o));
      TRY(fixed_length(bytes, o));
      TRY(around(bytes, n, o));
      TRY(writes(bytes, n, o));
      TRY(two_buffers(bytes, n, o, other, 5));
      TRY(returns_error(bytes, n, o));
      TRY(listed(bytes, n, offsets, 3));
      TRY(calls_between(bytes, n, o));
      TRY(length_may_change(bytes, bytes + 4, o));
    }
}
