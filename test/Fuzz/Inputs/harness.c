// The part of a generated program that is always the same, compiled as C or as C++. It runs a kernel
// on many inputs and prints how each trial ended. It then repeats a trial that failed, if one did,
// with nothing to catch the failure.

#include "program.h"

#include <stdio.h>
#include <string.h>
#ifdef __x86_64__
#include <asm/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif
#ifdef __cplusplus
#include <stdexcept>
#define DATA(c) (c).data()
#define SIZE(c) (c).size()
#define RESIZE(c, count) (c).resize(count)
#else
#define DATA(c) (c).data
#define SIZE(c) (c).size
#define RESIZE(c, count) ((c).size = (count), (c).data = malloc((c).size * sizeof *(c).data))
#endif

enum { TRIALS = 48 };
static u64 seen, state;
static usize remembered;
static bool is_caught = true;
static jmp_buf escape;
jmp_buf retry;

static u64 stir(u64 x) { return (x ^ x >> 29) * 0xbf58476d1ce4e5b9 + 1; }
static i64 below(i64 limit) { return ((state = stir(state)) >> 20) % limit; }
#define ONE_OF(type, ...) ({ type all[] = {__VA_ARGS__}; all[below(sizeof all / sizeof *all)]; })

void observe(u64 x) { seen = stir(seen + x); }
void observe_bytes(const void *first, usize count) {
  for (usize n = 0; n < count; n++) seen = seen * 33 + ((const u8 *)first)[n];
}
void fail(i32 site, u64 x) {
  fprintf(stderr, "check %d failed at %llu\n", site, x);
#ifdef __cplusplus
  throw std::runtime_error("a check failed");
#else
  if (is_caught) longjmp(escape, 1);
  exit(3 + site % 100);
#endif
}
u64 slow_path(u64 x) { return observe(x), seen >> 40; }
usize hide(usize x) { return x; }
void retag(Object *o) { o->flags ^= 3; }
void set_gain(Table *table, i64 gain) { table->gain = gain; }
#ifndef __cplusplus
void grow(Ints *a) { a->data = realloc(a->data, (a->capacity = 2 * a->capacity + 1) * sizeof *a->data); }
#endif

Number slow_number(Number a, Number b) {
  u64 choice = slow_path(bits(not_nan(real_of(a) - real_of(b))));
  return choice % 3 ? whole(choice % 64) : fraction(choice % 64 * 0.25);
}
Owner foreign_box(i64 x) { return make_box(x % 5 ? 4 : 3, 0.5 * (x % 16), x % 100); }
void change_or_jump(Boxed *box) {
  change(box);
  if (seen % 16 == 1) longjmp(retry, 1);
}
void remember(const Boxed *box) { remembered = address(box); }
bool has_moved(const Boxed *box) { return remembered != address(box); }

// In the first half of the trials, the containers are long enough for most kernels.
static usize length(int trial, i64 n) { return trial < TRIALS / 2 ? n + 8 : ONE_OF(i64, n + 8, n + 1, n, n, below(n + 1)); }

static Object choose_object(i64 n, i64 k) {
  Object o;
  memset(&o, 0, sizeof o);
  o.flags = ONE_OF(i64, 7, 7, 7, 7, 11, below(512)), o.far_flags = below(32);
  o.total = below(100), o.limit = ONE_OF(i64, n, n + 8, below(n + 1));
  o.word = ONE_OF(u64, (u64)below(64), rotate(bits(1.5), 3) + 1, bits(2) + (1ull << 49), state);
  // A signalling NaN, if no mark asks for the cell as a float.
  o.cell.bits = k ? 0x41000000 : 0x7f800001;
  return o;
}

// Whether the kernel returned.
static bool run_trial(Kernel *kernel, int trial) {
  seen = 0, state = trial + 1;
  i64 n = ONE_OF(i64, below(4), below(12), 8 + below(40), 30 + below(171)), k = below(4);
  i64 m = ONE_OF(i64, below(12) - 3, below(n + 1), below(n + 1), n + below(11));
  u64 far = ONE_OF(u64, 0, (u64)n, 1ull << 8, 1ull << 16, 1ull << 32, (1ull << 31) - 32, (1ull << 63) + 32) + below(12) - 8;
  Ints a, b;
  Bytes s;
  Reals x;
  RESIZE(a, length(trial, n)), RESIZE(b, length(trial, n)), RESIZE(s, length(trial, n)), RESIZE(x, length(trial, n));
#ifndef __cplusplus
  a.capacity = a.size;
#endif
  i64 rarity = ONE_OF(i64, 4, 50, 5000, 5000);
  for (usize at = 0; at < SIZE(a); at++) DATA(a)[at] = below(200) - 50;
  for (usize at = 0; at < SIZE(b); at++) DATA(b)[at] = below(rarity) ? below(n + 1) : n + below(12);
  for (usize at = 0; at < SIZE(s); at++) DATA(s)[at] = below(256);
  for (usize at = 0; at < SIZE(x); at++)
    DATA(x)[at] = below(rarity) ? 0.25 + below(16) * 0.25 : ONE_OF(f64, 0, -0.0, -2.5, 1e300, 1e-300, __builtin_inf(), __builtin_nan(""));
  u8 marks[256];
  for (int at = 0; at < 256; at++) marks[at] = k && below(k * k * k + 1) == 0;
  Object o = choose_object(n, k), p = choose_object(n, k);
  Ints *second = below(6) ? &b : &a;
  Object *other = below(3) ? &p : &o;

  volatile bool returned = false;
#ifdef __cplusplus
  auto call = [&] { observe(kernel(&a, second, &s, &x, &o, other, marks, n, m, k, far)), returned = true; };
  if (!is_caught) call();
  else try { call(); } catch (const std::exception &error) { fprintf(stderr, "%s\n", error.what()); }
#else
  if (!setjmp(escape)) observe(kernel(&a, second, &s, &x, &o, other, marks, n, m, k, far)), returned = true;
#endif
  u64 events = seen;
  observe_bytes(DATA(a), SIZE(a) * sizeof(i32)), observe_bytes(DATA(s), SIZE(s));
  observe_bytes(&o, sizeof o), observe_bytes(&p, sizeof p);
  printf("trial %d %s: n=%lld m=%lld k=%lld far=%llx result=%llx memory=%llx\n", trial,
         returned ? "returned" : "failed", n, m, k, far, events, seen);
  return returned;
}

int run_program(Kernel *kernel) {
#ifdef __x86_64__
  if (syscall(SYS_arch_prctl, ARCH_SET_GS, __builtin_offsetof(Object, far_flags))) return perror("arch_prctl"), 2;
#endif
  int failed = -1;
  for (int trial = 0; trial < TRIALS; trial++)
    if (!run_trial(kernel, trial)) failed = trial;
  puts("all trials ran"), fflush(stdout);
  is_caught = false;
  if (failed >= 0) run_trial(kernel, failed);
  return 0;
}
