// A checked sum fails at the same term, with sums and terms near their type's limits and near a group's.
//
// RUN: %compare %s | FileCheck %s
#include "Inputs/pages.h"

#define SUM(name, type, operation)                                          \
  KERNEL void name(const void *terms, long n, uint64_t start) {             \
    type sum = start, next;                                                 \
    long i = 0;                                                             \
    for (; i < n && !operation(sum, ((const type *)terms)[i], &next); i++)  \
      sum = next;                                                           \
    note(i), note(sum);                                                     \
  }

// The check as C without builtins has it, and sums of bits.
#define BY_HAND(sum, term, next) (term > UINT32_MAX - sum || (*(next) = sum + term, 0))
#define XOR(sum, term, next) (*(next) = sum ^ term, term == 1 << 20)
#define OR(sum, term, next) (*(next) = sum | term, term == 1 << 20)

// CHECK-COUNT-9: sums.c:{{.*}} at once
SUM(add_i32, int32_t, __builtin_add_overflow)
SUM(add_u32, uint32_t, __builtin_add_overflow)
SUM(sub_i32, int32_t, __builtin_sub_overflow)
SUM(by_hand, uint32_t, BY_HAND)
SUM(parity, uint32_t, XOR)
SUM(bits, uint32_t, OR)
SUM(add_i64, int64_t, __builtin_add_overflow)
SUM(add_u64, uint64_t, __builtin_add_overflow)
SUM(sub_i64, int64_t, __builtin_sub_overflow)

int main(void) {
  void (*const sums[])(const void *, long, uint64_t) = {add_i32, add_u32, sub_i32, by_hand, parity,
                                                        bits,    add_i64, add_u64, sub_i64};
  enum { N = 220 };
  char *end = arena() + ARENA;
  FOR(which, 0, 8) {
    int size = which < 6 ? 4 : 8;
    uint64_t top = 1ULL << (8 * size - 1);
    char *terms = end - N * size;
    // The terms are alike, or cancel but for one, or are zero but for one and its opposite.
    FOR(shape, 0, 2) FOR(shift, 1, 14) FOR(sign, 0, 1) FOR(less, 0, 1) for (int at = 10; at < N; at += 23) {
      uint64_t term = ((top >> shift) - less) * (sign ? -1 : 1);
      FOR(i, 0, N - 1) {
        uint64_t own = shape == 0 ? term * (i >= at) : shape == 1 ? (i % 2 || i == at ? term : -term)
                                                                  : term * ((i == at) - (i == at + 1));
        memcpy(terms + i * size, &own, size);
      }
      FOR(limit, 0, 1) FOR(side, -1, 1) FOR(near, 2, 6)
        sums[which](terms, N, limit * top + side * (top >> near * near / 2) - (side < 0));
    }
    show("sum");
  }
}
