/* Runs each build of each generated scan on the same inputs, and compares them with the stock build.
 *
 * The screened build finds the bytes of each buffer that an input touches. Those are then put against an
 * unmapped page, across a page boundary or into another buffer, and screened again there. */
#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "scan.h"

#define DECLARE(build) extern const struct Scan build[];
DECLARE(screen) DECLARE(stock) BUILDS(DECLARE)

/* An arena has an unmapped page on either side. Data has ELEMENTS on either side of its origin. */
enum { PAGE = 4096, ARENA = 4 * PAGE, ELEMENTS = 700, KEY = 34 };
static const int sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
static u8 *arenas[3], images[3][ARENA], expected[3][ARENA], data[3][2 * ELEMENTS * 8];
static u8 *home[3], *lowest[3], *highest[3];
static enum { HARMLESS, OVERWRITES, FREES } mischief;
static bool is_freed;
static long steps;
static sigjmp_buf escape;
static u64 state;

static u64 below(u64 bound) {
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % bound;
}

static void on_signal(int number) { siglongjmp(escape, 1); }

void *touch(int buffer, const void *address, size_t size) {
  u8 *start = (u8 *)address;
  if (start < home[buffer] || start + size > home[buffer] + ARENA || ++steps > 100000) siglongjmp(escape, 1);
  if (!lowest[buffer] || start < lowest[buffer]) lowest[buffer] = start;
  if (start + size > highest[buffer]) highest[buffer] = start + size;
  return start;
}

void note(struct Input *in, u64 what) {
  in->notes = mix(in->notes, what);
  if (is_freed) return;
  if (mischief == OVERWRITES) memset(home[0] + in->notes % (ARENA / 512) * 512, 0, 512);
  if (mischief == FREES && in->notes % 3 == 0) {
    mprotect(home[0], ARENA, PROT_NONE);
    is_freed = true, in->count = 0;
  }
}

static void put(u8 *to, enum Type type, i64 whole, f64 real) {
  f32 single = real;
  memcpy(to, type == F64 ? (void *)&real : type == F32 ? (void *)&single : &whole, sizes[type]);
}

/* What some condition or check of a scan might single out. */
static void put_special(u8 *to, enum Type type) {
  u64 top = 1ULL << (8 * sizes[type] - 1), edge = top >> below(12);
  const i64 wholes[] = {0, 0, KEY, KEY, 10, 92, 7, 120, -1, -90, top, top - 1, edge, edge - 1, -edge, ~edge};
  const f64 reals[] = {0, -0.0, KEY, KEY, 10, 92, 7, 120, -1, -90, NAN, NAN, INFINITY, -INFINITY, 3e9, 255.5};
  int which = below(16);
  put(to, type, wholes[which], reals[which]);
}

static void make_data(const struct Scan *scan) {
  int shape = below(8), odds = (int[]){0, 0, 0, 200, 60, 20, 4, 1}[below(8)];
  i64 large = (1ULL << (8 * sizes[scan->types[0]] - 1)) >> below(12);
  bool is_twin = below(4);
  for (int n = 0; n < 2 * ELEMENTS; n++) {
    i64 value = shape < 3 ? 40 + below(50) : shape < 5 ? 61 : shape == 5 ? 41 + n / 30 : shape == 6 ? 89 - n / 30 : large - 1;
    for (int b = 0; b < 3; b++) {
      if (b == 2 || (b == 1 && !is_twin)) value = 40 + below(50);
      u8 *to = &data[b][n * sizes[scan->types[b]]];
      put(to, scan->types[b], value, value);
      if (odds && b < 2 && !below(odds * (b + 1))) put_special(to, scan->types[b]);
    }
  }
  for (int side = -1; side <= 1; side += 2) {
    int near = below(below(2) ? 100 : 400), b = !below(4), size = sizes[scan->types[b]];
    if (below(4)) put_special(&data[b][(ELEMENTS + side * near) * size], scan->types[b]);
    /* A terminator. */
    put(&data[0][(ELEMENTS + side * (100 + below(500))) * sizes[scan->types[0]]], scan->types[0], 0, 0);
  }
}

/* Puts a buffer's origin at this offset of an arena, with as much of its data as fits. */
static void place(const struct Scan *scan, struct Input *in, int buffer, int arena, long origin) {
  long half = ELEMENTS * sizes[scan->types[buffer]];
  long first = origin > half ? origin - half : 0, last = origin + half < ARENA ? origin + half : ARENA;
  home[buffer] = arenas[arena];
  in->buffer[buffer] = arenas[arena] + origin;
  if (arena == buffer && first < last) memcpy(&images[arena][first], &data[buffer][first - origin + half], last - first);
}

struct Outcome {
  bool has_ended;
  u64 result, notes;
  int error;
};

static struct Outcome attempt(const struct Scan *scan, const struct Input *given) {
  static struct Outcome outcome;
  static struct Input in;
  for (int b = 0; b < 3; b++) memcpy(arenas[b], images[b], ARENA), lowest[b] = highest[b] = 0;
  in = *given, outcome = (struct Outcome){0}, steps = 0, errno = 0;
  if (!sigsetjmp(escape, 0)) {
    alarm(20);
    outcome.result = scan->run(&in);
    outcome.error = errno, outcome.notes = in.notes, outcome.has_ended = true;
  }
  if (is_freed) mprotect(home[0], ARENA, PROT_READ | PROT_WRITE), is_freed = false;
  return outcome;
}

/* Returns whether the input is defined. */
static bool make_input(const struct Scan *scan, struct Input *in) {
  make_data(scan);
  *in = (struct Input){.count = below(4) ? below(below(2) ? 150 : 600) : below(2) ? 30000 : 250, .key = KEY};
  mischief = HARMLESS;
  for (int b = 0; b < 3; b++) place(scan, in, b, b, ARENA / 2);
  if (!attempt(scan, in).has_ended) return false;

  long origins[3];
  for (int b = 0; b < 3; b++) {
    long size = sizes[scan->types[b]], way = lowest[b] ? below(4) : 3;
    origins[b] = way == 0   ? (u8 *)in->buffer[b] - lowest[b]
                 : way == 1 ? ARENA - (highest[b] - (u8 *)in->buffer[b])
                            : ARENA / 2 + ((long)below(200) - 100) * size;
    place(scan, in, b, b, origins[b]);
  }
  int other = below(2), size = sizes[scan->types[2]];
  if (!below(3) && (!STRICT || scan->types[2] == scan->types[other] || size == 1)) {
    long reach = below(2) ? 3 : 70;
    place(scan, in, 2, other, (origins[other] / size + (long)below(2 * reach) - reach) * size);
  } else if (!below(3)) {
    mischief = scan->reloads && below(2) ? FREES : OVERWRITES;
  }
  return attempt(scan, in).has_ended;
}

static const char *difference(const struct Scan *scan, const struct Input *in, struct Outcome right) {
  struct Outcome own = attempt(scan, in);
  if (!own.has_ended) return "a fault, a trap or a hang";
  if (own.result != right.result || own.notes != right.notes) return "another result";
  if (own.error != right.error) return "another errno";
  for (int b = 0; b < 3; b++)
    if (memcmp(arenas[b], expected[b], ARENA)) return "other memory";
  return 0;
}

static void compare(int index, int trials) {
  int compared = 0, disputed = 0;
  for (int trial = 0; trial < trials; trial++) {
    state = atoi(strchr(screen[index].name, '_') + 1) * 1000003ULL + trial;
    memset(images, 0, sizeof images);
    struct Input in;
    if (!make_input(&screen[index], &in)) continue;
    struct Outcome right = attempt(&screen[index], &in);
    for (int b = 0; b < 3; b++) memcpy(expected[b], arenas[b], ARENA);
    if (difference(&stock[index], &in, right)) {
      disputed++;
      continue;
    }
    compared++;
    const char *problem;
#define CHECK(build)                                                                                       \
  if ((problem = difference(&build[index], &in, right))) {                                                 \
    printf("wrong %s " #build ": %s in trial %d, with n=%ld\n", build[index].name, problem, trial, in.count); \
    return;                                                                                                \
  }
    BUILDS(CHECK)
  }
  printf("right %s %d %d\n", screen[index].name, compared, disputed);
}

int main(int argc, char **argv) {
  for (int b = 0; b < 3; b++) {
    arenas[b] = (u8 *)mmap(0, ARENA + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
    if (mprotect(arenas[b], ARENA, PROT_READ | PROT_WRITE)) return perror("mprotect"), 1;
  }
  const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGALRM};
  for (size_t n = 0; n < sizeof signals / sizeof *signals; n++)
    sigaction(signals[n], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER}, 0);
  for (int index = 0; screen[index].name; index++) compare(index, atoi(argv[1]));
}
