// Runs each build of each kernel on the same inputs as its reference build, and compares the
// results, the calls made, and every byte of memory. BUILDS(X) lists the builds.

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unwind.h>

#include "kernel.h"

#define DECLARE(build) extern const struct Kernel build[];
#define LIST(build) {#build, build},
DECLARE(reference) BUILDS(DECLARE)
static const struct { const char *name; const struct Kernel *kernels; } builds[] = {BUILDS(LIST)};

enum { TRIALS = 400 };
enum Ending { RETURNED, FAILED, UNWOUND, SIGNALLED };
struct Outcome { enum Ending ending; u64 result, calls; u8 memory[PAGE]; };

u8 *page;
int fuel;
static u64 calls, state;
static sigjmp_buf escape;

static u64 scramble(u64 x) {
  x = (x ^ x >> 31) * 0x9e3779b97f4a7c15 + 1;
  return x ^ x >> 29;
}
static i64 between(i64 least, i64 most) { return least + ((state = scramble(state)) >> 8) % (most - least + 1); }
#define ANY_OF(...) ({ i64 all[] = {__VA_ARGS__}; all[between(0, sizeof all / sizeof *all - 1)]; })

void observe(u64 x) { calls = scramble(calls + x); }
void observe_cleanup(u64 *x) { observe(*x); }
void report(u64 x) { observe(~x); }
void fail(int site, u64 x) { observe(site), observe(x), siglongjmp(escape, FAILED); }
i64 slow_path(i64 a, i64 b) { return observe(a), observe(b), (calls & 0xfe) | (calls >> 8 & 3 ? 1 : 0); }
struct Box *foreign_box(u64 x) { return new_box(x % 5 ? 4 : 3, x); }
struct Box *slow_box(struct Box *old) { return observe(old->value), foreign_box(calls); }

static _Unwind_Reason_Code at_frame(int version, _Unwind_Action action, _Unwind_Exception_Class class,
                                    struct _Unwind_Exception *exception, struct _Unwind_Context *context, void *data) {
  if (action & _UA_END_OF_STACK) siglongjmp(escape, UNWOUND);
  return _URC_NO_REASON;
}
void may_unwind(u64 x) {
  static struct _Unwind_Exception exception;
  observe(x);
  if (calls % 32 == 0) _Unwind_ForcedUnwind(&exception, at_frame, 0);
}
static void on_signal(int number) { siglongjmp(escape, SIGNALLED); }

static i64 near_a_limit(void) {
  return ((u64)1 << ANY_OF(7, 8, 15, 16, 31, 31, 32, 32, 62, 63, 63)) * ANY_OF(1, 1, -1) - between(-20, 40);
}

// A place for `count` elements within [start, end): at either end, or close to `near`.
static u8 *place(u8 *start, u8 *end, int size, i64 count, u8 *near) {
  i64 slots = (end - start) / size, slack = ANY_OF(0, 0, 0, 1, 2, 3, 9), anywhere = between(0, slots - 1);
  i64 close = near ? (near - start) / size + between(-4, 4) : anywhere;
  i64 slot = ANY_OF(slack, slots - count - slack, slots - count - slack, anywhere, close, close + between(0, count));
  return start + size * (slot < 0 || slot >= slots ? anywhere : slot);
}

static void fill(const struct Kernel *kernel) {
  int size = kernel->element_size, evens = ANY_OF(2, 16, 1000);
  for (int at = 0; at < PAGE; at += size) {
    i64 value = between(0, 7) * 2 + (between(1, evens) != 1);
    float single = value / 8.0f;
    double real = single;
    memcpy(page + at, !kernel->is_float ? (void *)&value : size == 4 ? (void *)&single : &real, size);
  }
}

static struct Input choose_input(const struct Kernel *kernel) {
  struct Input in;
  in.n = ANY_OF(between(0, 3), between(0, 12), between(8, 40), between(30, 80), between(0, 300));
  in.lo = ANY_OF(0, between(-9, 9), near_a_limit(), near_a_limit());
  in.m = ANY_OF(between(-2, 9), between(0, in.n), in.n + between(-2, 9), 1 << between(0, 7),
                (u64)in.lo + between(-3, in.n), near_a_limit());
  in.s = ANY_OF(1, 1, 1, 1, 0, -1, 2, 3);

  int size = kernel->element_size;
  u8 *end = page + PAGE, *start = kernel->is_strict ? page + HEADER_ROOM : page;
  i64 count = in.n * ANY_OF(1, 1, 1, 2, 4);
  in.p = place(start, end, size, count, 0);
  in.q = place(start, end, size, count, in.p);
  in.header = kernel->is_strict ? page + 16 : place(page, end - sizeof(struct Header), 8, 0, in.p);
  in.bytes = place(page, end, 1, in.n, in.header);
  struct Header *header = in.header;
  header->data = place(start, end, size, count, between(0, 1) ? in.q : in.header);
  header->length = in.n + ANY_OF(0, 0, 0, 5, -1, -between(0, in.n));
  header->position = ANY_OF(0, 0, between(0, in.n));
  header->total = between(0, 99);
  header->key = between(0, 9);
  return in;
}

static void run(const struct Kernel *kernel, const struct Input *in, const u8 *memory, struct Outcome *out) {
  memcpy(page, memory, PAGE);
  calls = out->result = 0, fuel = 3000;
  switch (sigsetjmp(escape, 0)) {
  case RETURNED: out->result = kernel->run(in), out->ending = RETURNED; break;
  case FAILED: out->ending = FAILED; break;
  case UNWOUND: out->ending = UNWOUND; break;
  default: out->ending = SIGNALLED;
  }
  out->calls = calls;
  memcpy(out->memory, page, PAGE);
}

static const char *difference(const struct Outcome *a, const struct Outcome *b) {
  return b->ending == SIGNALLED             ? "a fault, a trap or a hang"
         : a->ending != b->ending           ? "another ending"
         : a->calls != b->calls             ? "other calls"
         : a->result != b->result           ? "another result"
         : memcmp(a->memory, b->memory, PAGE) ? "other memory"
                                            : 0;
}

static int check(int index) {
  static u8 background[PAGE], memory[PAGE];
  static struct Outcome expected, actual;
  const struct Kernel *kernel = &reference[index];
  int defined = 0;
  state = 0;
  // It repeats, since another trial may hang too.
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = 10, .it_interval.tv_sec = 10}, 0);
  for (int trial = 0; trial < TRIALS; trial++) {
    if (trial % 40 == 0) fill(kernel), memcpy(background, page, PAGE);
    memcpy(page, background, PAGE);
    struct Input in = choose_input(kernel);
    memcpy(memory, page, PAGE);
    run(kernel, &in, memory, &expected);
    if (expected.ending == SIGNALLED) continue;
    defined++;
    for (usize build = 0; build < sizeof builds / sizeof *builds; build++) {
      run(&builds[build].kernels[index], &in, memory, &actual);
      const char *why = difference(&expected, &actual);
      if (!why) continue;
      printf("wrong %s %s: %s with n=%lld lo=%lld m=%lld s=%lld p=%td q=%td header=%td bytes=%td\n", kernel->name,
             builds[build].name, why, in.n, in.lo, in.m, in.s, (u8 *)in.p - page, (u8 *)in.q - page,
             (u8 *)in.header - page, (u8 *)in.bytes - page);
      return 1;
    }
  }
  printf("right %s %d\n", kernel->name, defined);
  return 0;
}

int main(void) {
  // Kernels can read the bytes of a pointer, so the address should be the same on every run.
  u8 *pages = mmap((void *)0x30000000, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  page = pages + PAGE;
  if (pages == MAP_FAILED || mprotect(page, PAGE, PROT_READ | PROT_WRITE)) return perror("mmap"), 2;
  int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGVTALRM};
  for (usize n = 0; n < sizeof signals / sizeof *signals; n++)
    sigaction(signals[n], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER}, 0);
  setvbuf(stdout, 0, _IOLBF, 0);

  int wrong = 0;
  for (int index = 0; reference[index].name; index++) wrong |= check(index);
  return wrong;
}
