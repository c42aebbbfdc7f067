// What a nest with small counts may use, besides nest.h.
#pragma once
#include "nest.h"

// Three channels that are loaded and stored as one `i24`.
struct __attribute__((packed, may_alias)) Pixel { u32 bits : 24; };
#define PIXEL(base, index) ((void)AT(base, 3 * (index) + 2), (struct Pixel *)&AT(base, 3 * (index)))->bits

#ifdef SCREEN
#define REQUIRE(condition) if (!(condition)) __builtin_trap()
#else
#define REQUIRE(condition)
#endif

// Once inlined, these promise that two pointers differ within one iteration, but not across two.
#define DEFINE_ADD(T) \
  static inline void add_##T(T *restrict to, const T *restrict from, T bias) { REQUIRE(to != from); *to = *from + bias; }
DEFINE_ADD(i8) DEFINE_ADD(u8) DEFINE_ADD(i16) DEFINE_ADD(u16) DEFINE_ADD(i32) DEFINE_ADD(u32)
DEFINE_ADD(i64) DEFINE_ADD(u64) DEFINE_ADD(f32) DEFINE_ADD(f64)
