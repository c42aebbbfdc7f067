// What a generated program in C or C++ may use. program.rs has the same words for Rust.

#include <setjmp.h>

#ifdef __cplusplus
#include <memory>
#include <variant>
#include <vector>
#else
#include <stdbool.h>
#endif
#include <stdlib.h>

typedef unsigned char u8;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef size_t usize;
typedef float f32;
typedef double f64;

#define INLINE static inline __attribute__((unused))

// Folds a value into what the trial prints.
void observe(u64);
// Prints a message, and ends the trial or the process.
void fail(i32 site, u64) __attribute__((noreturn, cold));
u64 slow_path(u64);
// Returns its argument, where the optimizer cannot see it.
usize hide(usize);

INLINE u64 add(u64 a, u64 b) { return a + b; }
INLINE u64 mul(u64 a, u64 b) { return a * b; }
INLINE u64 rotate(u64 word, u32 left) { return __builtin_rotateleft64(word, left); }
INLINE i64 least(i64 a, i64 b) { return a < b ? a : b; }
INLINE i64 most(i64 a, i64 b) { return a > b ? a : b; }
INLINE u64 bits(f64 x) { union { f64 x; u64 word; } both = {x}; return both.word; }
INLINE f64 real(u64 word) { union { u64 word; f64 x; } both = {word}; return both.x; }
// The bits of a NaN are not determined.
INLINE f64 not_nan(f64 x) { return x == x ? x : 0.125; }

typedef struct {
  u32 flags, far_flags;
  i64 total, limit;
  u64 word;
  union { f32 real; u32 bits; } cell;
} Object;
void retag(Object *);
INLINE void step_as_real(Object *o) { o->cell.real += 1; }
INLINE void step_as_bits(Object *o) { o->cell.bits += 1; }
INLINE u32 flags_at(usize address) { return *(u32 *)address; }
#ifdef __x86_64__
// The harness starts this segment at the offset of far_flags.
INLINE u32 far_flags_at(usize address) { return *(u32 __seg_gs *)address; }
#else
INLINE u32 far_flags_at(usize address) { return ((Object *)address)->far_flags; }
#endif

typedef struct { i32 kind, owners; f64 real; i64 slots[4]; } Boxed;
// So large that free() unmaps it.
typedef struct { i64 gain; u8 rest[1 << 18]; } Table;
void set_gain(Table *, i64);

#ifdef __cplusplus
using Ints = std::vector<i32>;
using Bytes = std::vector<u8>;
using Reals = std::vector<f64>;
INLINE void push(Ints *a, i32 item) { a->push_back(item); }
INLINE void pop(Ints *a) { if (!a->empty()) a->pop_back(); }

using Owner = std::unique_ptr<Boxed>;
INLINE Owner make_box(i32 kind, f64 x, i64 slot) { return Owner(new Boxed{kind, 1, x, {slot, 1, 2, 3}}); }

using Number = std::variant<i64, f64>;
INLINE Number whole(i64 value) { return value; }
INLINE Number fraction(f64 value) { return value; }
INLINE bool is_whole(Number v) { return v.index() == 0; }
INLINE i64 whole_of(Number v) { return std::get<0>(v); }
INLINE f64 real_of(Number v) { return std::visit([](auto x) { return f64(x); }, v); }
#else
typedef struct { i32 *data; usize size, capacity; } Ints;
typedef struct { u8 *data; usize size; } Bytes;
typedef struct { f64 *data; usize size; } Reals;
#define AT(c, i) (*({ usize i_ = (i); if (i_ >= (c)->size) fail(__LINE__, i_); (c)->data + i_; }))
void grow(Ints *);
INLINE void push(Ints *a, i32 item) { if (a->size == a->capacity) grow(a); a->data[a->size++] = item; }
INLINE void pop(Ints *a) { if (a->size) a->size--; }

typedef Boxed *Owner;
INLINE Owner make_box(i32 kind, f64 x, i64 slot) {
  Owner made = malloc(sizeof *made);
  if (!made) abort();
  *made = (Boxed){kind, 1, x, {slot, 1, 2, 3}};
  return made;
}

typedef struct { union { i64 whole; f64 real; }; u8 tag; } Number;
INLINE Number whole(i64 value) { return (Number){.whole = value, .tag = 0}; }
INLINE Number fraction(f64 value) { return (Number){.real = value, .tag = 1}; }
INLINE bool is_whole(Number v) { return v.tag == 0; }
INLINE i64 whole_of(Number v) { return v.whole; }
INLINE f64 real_of(Number v) { return v.tag ? v.real : (f64)v.whole; }
#endif

Number slow_number(Number, Number);
Owner foreign_box(i64);
// The optimizer can see that these two do not keep a box's address.
static __attribute__((noinline, unused)) void show(const Boxed *box) {
  observe(box->kind), observe(bits(not_nan(box->real)));
  for (int n = 0; n < 4; n++) observe(box->slots[n]);
}
static __attribute__((noinline, unused)) void change(Boxed *box) {
  show(box), box->slots[0] += 1000, box->kind ^= slow_path(0) % 8 == 0;
}
INLINE usize address(const Boxed *box) { return (usize)box; }
void remember(const Boxed *);
bool has_moved(const Boxed *);
// Changes the box, and now and then returns through `retry`.
extern jmp_buf retry;
void change_or_jump(Boxed *);
void observe_bytes(const void *, usize);

// `b` may be `a`, and `p` may be `o`. `marks` has 256 bytes, all zero if `k` is.
// 0 <= n <= 200, -3 <= m <= 210 and 0 <= k <= 3. `far` may be near the limit of a type, but
// never within 16 of a signed one.
#define PARAMETERS \
  Ints *a, Ints *b, Bytes *s, Reals *x, Object *o, Object *p, const u8 *marks, i64 n, i64 m, i64 k, u64 far
typedef u64 Kernel(PARAMETERS);
int run_program(Kernel *);
