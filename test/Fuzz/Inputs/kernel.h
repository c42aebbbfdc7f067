// What a generated kernel may use. It includes no header, so that it compiles fast.
//
// Kernels index and add without checking, as real code does. Their reference build, with SCREEN,
// traps on anything undefined, and the driver skips the inputs on which it does.

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef __SIZE_TYPE__ usize;

// All pointers lead into one page, and its neighbours are unmapped.
#define PAGE 4096
// Under strict aliasing only bytes may overlap the header, so it has the page's start to itself.
#define HEADER_ROOM 64
extern u8 *page;
extern int fuel;

struct Input { void *p, *q, *header, *bytes; i64 n, lo, m, s; };
struct Header { void *data; i32 length, position; u64 total; u8 key; };
struct Box { int type; u64 value; };
struct Kernel { const char *name; u64 (*run)(const struct Input *); int element_size, is_float, is_strict; };

void *malloc(usize), free(void *);
void observe(u64), observe_cleanup(u64 *), may_unwind(u64);
void report(u64) __attribute__((cold));
void fail(int site, u64) __attribute__((noreturn, cold));
i64 slow_path(i64, i64);
struct Box *foreign_box(u64), *slow_box(struct Box *);

#ifdef SCREEN
static inline void *offset(void *base, __INTPTR_TYPE__ index, int fits, int size, int room) {
  i64 from = (__INTPTR_TYPE__)((usize)base - (usize)page), to = from + (i64)(index % PAGE) * size;
  if (!fits || index <= -PAGE || index >= PAGE || from < 0 || from > PAGE || to < 0 || to + room > PAGE || to % size)
    __builtin_trap();
  if (STRICT && room > 1 && to < HEADER_ROOM) __builtin_trap();
  return page + to;
}
#define OFFSET(p, i, room) ({ __auto_type i_ = (i) + 0; \
  (typeof(p))offset(p, i_, i_ > 0 ? i_ < PAGE : i_ == (i32)i_, sizeof *(p), room); })
#define PLUS(p, i) OFFSET(p, i, 0)
#define AT(p, i) (*OFFSET(p, i, sizeof *(p)))
// The bits of a NaN are not determined.
#define NUMBER(x) ({ __auto_type x_ = (x); if (x_ != x_) __builtin_trap(); x_; })
#define TICK if (--fuel < 0) __builtin_trap()
#else
#define PLUS(p, i) ((p) + (i))
#define AT(p, i) (p)[i]
#define NUMBER(x) (x)
#define TICK
#endif

#define INLINE static inline __attribute__((always_inline, unused))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define LIKELY(c) __builtin_expect(!!(c), 1)
#define BITS(x) ({ union { double real; u64 bits; } u_ = {NUMBER(x)}; u_.bits; })

// Odd words are small integers.
INLINE i64 tagged_add(i64 a, i64 b) {
  i64 sum;
  return LIKELY((a & b & 1) && !__builtin_add_overflow(a, b - 1, &sum)) ? sum : slow_path(a, b);
}
INLINE i64 tagged_xor(i64 a, i64 b) { return (a & 1) && (b & 1) ? (a ^ b) | 1 : slow_path(a, b); }
INLINE int tagged_less(i64 a, i64 b) { return LIKELY(a & b & 1) ? a < b : slow_path(a, b) & 2; }

// A float of moderate size is rotated so that two bits of its exponent can serve as a tag.
INLINE u64 box_float(double x) {
  u64 bits = BITS(x);
  if (LIKELY(bits != 0x3000000000000000 && !(((bits >> 60 & 7) - 3) & ~1ULL)))
    return (__builtin_rotateleft64(bits, 3) & ~1ULL) | 2;
  return bits ? slow_path(bits, 0) : 0x8000000000000002;
}
INLINE double unbox_float(u64 word) {
  if (!LIKELY((word & 3) == 2)) return slow_path(word, 1) & 15;
  union { u64 bits; double real; } u = {__builtin_rotateright64((2 - (word >> 63)) | (word & ~3ULL), 3)};
  return word == 0x8000000000000002 ? 0 : u.real;
}

INLINE struct Box *new_box(int type, u64 value) {
  struct Box *box = malloc(sizeof *box);
  if (!box) fail(0, 0);
  box->type = type, box->value = value;
  return box;
}
