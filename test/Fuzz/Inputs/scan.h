/* What generated scans share with their driver. */
#pragma once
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
typedef u16 any16 __attribute__((aligned(1), may_alias));
typedef u32 any32 __attribute__((aligned(1), may_alias));
enum Type { I8, U8, I16, U16, I32, U32, I64, U64, F32, F64 };

/* A scan reads buffers 0 and 1, and writes buffer 2. note() may change any of this. */
struct Input {
  void *buffer[3];
  long count, key;
  u64 notes;
};

struct Scan {
  const char *name;
  u64 (*run)(struct Input *);
  enum Type types[3];
  /* It loads buffer 0 and the count again in each iteration. */
  int reloads;
};

/* A rare path's call. */
void note(struct Input *in, u64 what);
double sqrt(double);
float sqrtf(float);

static inline u64 mix(u64 hash, u64 value) { return (hash ^ value) * 0x100000001b3; }
static inline u64 bits(f64 value) {
  union { f64 real; u64 word; } both = {value};
  return value == value ? both.word : 1;
}

#ifdef SCREEN
/* Records the access, and abandons an input that strays from its buffer. */
void *touch(int buffer, const void *address, size_t size);
#define AT(buffer, address) (*(__typeof__(address))touch(buffer, address, sizeof *(address)))
#elif !defined(AT)
#define AT(buffer, address) (*(address))
#endif
