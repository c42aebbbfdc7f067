// What a generated nest may use. With -DSCREEN, each access, check and iteration is reported to the driver.
#pragma once
#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef int8_t i8;
typedef uint8_t u8;
typedef int16_t i16;
typedef uint16_t u16;
typedef int32_t i32;
typedef uint32_t u32;
typedef int64_t i64;
typedef uint64_t u64;
typedef float f32;
typedef double f64;

enum Type { I8, U8, I16, U16, I32, U32, I64, U64, F32, F64, ROW };
#define TYPE_OF(x) \
  _Generic(x, i8: I8, u8: U8, i16: I16, u16: U16, i32: I32, u32: U32, i64: I64, u64: U64, f32: F32, f64: F64, default: ROW)

enum { BUFFERS = 4 };
struct Input { void *buffer[BUFFERS]; long count[3], pitch, size; };
struct Nest {
  const char *name;
  u64 (*run)(const struct Input *);
  enum Type type[BUFFERS];
  // One bit for each buffer that is passed as a table of row pointers.
  unsigned tables;
  // Whether the pointers are `restrict`.
  int apart;
};

_Noreturn void fail(u64 value);

// The index is a double, so that an unsigned one which has wrapped is not taken for a negative one.
void *touch(const void *base, double index, enum Type type);
void note_check(u64 index);
void tick(void);

#ifdef SCREEN
#define AT(base, index) (*(__typeof__(&*(base)))touch(base, index, TYPE_OF(*(base))))
#define for(...) for (__VA_ARGS__) if (tick(), 1)
#elif !defined(AT)
#define AT(base, index) (base)[index]
#endif

static inline size_t checked(size_t index, size_t size) {
#ifdef SCREEN
  note_check(index);
#endif
  if (index >= size) fail(index);
  return index;
}
static inline int clamp(int x, int least, int most) { return x < least ? least : x > most ? most : x; }
static inline f32 to_byte(f32 x) { return x > 0 ? x < 127 ? x : 127 : 0; }
static inline u64 mix(u64 digest, u64 x) { return digest * 1000003 + x; }
static inline u64 bits(f64 x) { return x != x ? 1 : (union { f64 real; u64 word; }){x}.word; }
