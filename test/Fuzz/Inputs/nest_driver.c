// Runs each build of each nest on the same inputs as the stock build, and compares the result, errno
// and every byte of memory. BUILDS(X) lists the builds, and STRICT says whether types may not alias.
//
// The screened build runs twice first. A probe finds the part of each buffer that the nest touches, so
// that this part can be put against an unmapped page or across another buffer. A rehearsal in those
// places then rejects an input on which the nest is undefined.

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

#include "nest.h"

#define DECLARE(build) extern const struct Nest build[];
#define LIST(build) {#build, build},
DECLARE(screen) DECLARE(stock) BUILDS(DECLARE)
static const struct { const char *name; const struct Nest *nests; } builds[] = {BUILDS(LIST)};

enum { ARENA = 32768, GAP = 65536, ROWS = 128, FUEL = 20000 };
static const int size_of[] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8, sizeof(void *)};

// Each arena lies between unmapped pages. A table of rows ends where its arena does.
static u8 *arena[BUFFERS], *table_arena[BUFFERS];
// In the probe, a buffer's first element is in the middle of its own zone.
static u8 content[BUFFERS][2 * ARENA];
static _Alignas(8) u8 zone[BUFFERS][2 * ARENA];
static void *zone_table[BUFFERS][ROWS];

enum Ending { RETURNED, FAILED, SIGNALLED, TOO_LARGE };
struct Outcome { enum Ending ending; u64 result; int error; u8 memory[BUFFERS][ARENA]; };
static sigjmp_buf escape;
static u64 failed_with, state;

static u64 random_bits(void) {
  u64 x = state += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  return x ^ x >> 29;
}
static i64 between(i64 least, i64 most) { return least + (random_bits() >> 8) % (most - least + 1); }
#define ANY_OF(...) ({ i64 all[] = {__VA_ARGS__}; all[between(0, sizeof all / sizeof *all - 1)]; })

void fail(u64 value) { failed_with = value, siglongjmp(escape, FAILED); }
static void on_signal(int number) { siglongjmp(escape, SIGNALLED); }

// What the screened build has done in this run.
static struct {
  int is_probe, fuel, types_mix, has_nan;
  long first[BUFFERS], end[BUFFERS], rows[BUFFERS];
  u64 size;
  const void *last;
  enum Type last_type;
  // One more than the type that last touched each byte.
  u8 types[BUFFERS][ARENA];
} seen;

static int is_nan(const void *at, enum Type type) {
  union { f32 single; f64 real; } x;
  if (type != F32 && type != F64) return 0;
  memcpy(&x, at, size_of[type]);
  return type == F32 ? x.single != x.single : x.real != x.real;
}

void tick(void) {
  if (--seen.fuel < 0) siglongjmp(escape, TOO_LARGE);
}

void note_check(u64 index) {
  if (index >= seen.size && index < ARENA) seen.size = index + 1;
}

static int note_probe(int b, u8 *at, enum Type type) {
  size_t row = (void **)at - zone_table[b], offset = at - zone[b];
  if (type == ROW) {
    if (row < ROWS && row >= seen.rows[b]) seen.rows[b] = row + 1;
    return row < ROWS;
  }
  if (offset >= 2 * ARENA) return 0;
  if (!seen.end[b] || offset < seen.first[b]) seen.first[b] = offset;
  if (offset >= seen.end[b]) seen.end[b] = offset + size_of[type];
  return 1;
}

static int note_rehearsal(int b, u8 *at, enum Type type) {
  size_t offset = at - (type == ROW ? table_arena[b] : arena[b]);
  if (offset >= ARENA || type == ROW) return offset < ARENA;
  for (u8 *old = &seen.types[b][offset]; old < &seen.types[b][offset] + size_of[type]; *old++ = type + 1)
    if (*old && *old != type + 1) seen.types_mix = 1;
  seen.last = at, seen.last_type = type;
  return 1;
}

void *touch(const void *base, double index, enum Type type) {
  tick();
  // A store comes after its report, so what it wrote is looked at now.
  seen.has_nan |= is_nan(seen.last, seen.last_type);
  if (fabs(index) * size_of[type] < ARENA) {
    u8 *at = (u8 *)base + (long)index * size_of[type];
    for (int b = 0; b < BUFFERS; b++)
      if (seen.is_probe ? note_probe(b, at, type) : note_rehearsal(b, at, type)) return at;
  }
  siglongjmp(escape, TOO_LARGE);
}

// Floats are inexact, so that the order of a sum shows. Integers are mostly too small to overflow.
static void fill(u8 *data, enum Type type) {
  static const f64 special[] = {0.0, -0.0, 1, -1, INFINITY, NAN};
  int is_signed = between(0, 2) == 0, rarity = ANY_OF(3, 40, 1000, 1 << 30, 1 << 30);
  int most = ANY_OF(3, 15, 15, 100, type <= U8 || type == U32 || type == U64 ? INT32_MAX : 2000);
  for (u8 *at = data; at < data + 2 * ARENA; at += size_of[type]) {
    int is_special = between(1, rarity) == 1;
    i64 whole = is_special ? 0 : between(is_signed ? -most : 1, most);
    f64 real = is_special ? special[between(0, rarity > 3 ? 5 : 3)] : between(is_signed ? -1000 : 1, 2000) / 999.0;
    f32 single = real;
    memcpy(at, type == F32 ? (void *)&single : type == F64 ? (void *)&real : &whole, size_of[type]);
  }
}

static void run(const struct Nest *nest, const struct Input *in, struct Outcome *out) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = 2}, 0);
  out->result = errno = 0;
  switch (sigsetjmp(escape, 0)) {
  case RETURNED: out->result = nest->run(in), out->ending = RETURNED; break;
  case FAILED: out->result = failed_with, out->ending = FAILED; break;
  case SIGNALLED: out->ending = SIGNALLED; break;
  default: out->ending = TOO_LARGE;
  }
  out->error = errno;
}

static u8 initial[BUFFERS][ARENA];
static void run_in_arenas(const struct Nest *nest, const struct Input *in, struct Outcome *out) {
  for (int b = 0; b < BUFFERS; b++) memcpy(arena[b], initial[b], ARENA);
  run(nest, in, out);
  for (int b = 0; b < BUFFERS; b++) memcpy(out->memory[b], arena[b], ARENA);
}

static long any_count(void) {
  return ANY_OF(between(0, 3), between(1, 6), between(2, 12), between(8, 40), (4 << between(0, 4)) + between(-1, 2), between(30, 80));
}

// Rows are in order, reversed or shuffled, and may overlap or repeat.
static void lay_out_rows(int b, enum Type type, long longest) {
  long pitch = ANY_OF(longest + 4, longest + 4, longest + 4, longest, -longest - 4, between(-3, 9));
  long shuffle = ANY_OF(0, 0, 1, 6), mask = ANY_OF(-1, -1, -1, -1, -2, 7);
  for (long r = 0; r < ROWS; r++) zone_table[b][r] = zone[b] + ARENA + ((r ^ shuffle) & mask) * pitch * size_of[type];
}

// Chooses the counts, and shrinks them until the nest fits its fuel and its arenas.
static int probe(const struct Nest *nest, struct Input *in) {
  static struct Outcome out;
  for (int c = 0; c < 3; c++) in->count[c] = any_count();
  for (int attempt = 0; attempt < 8; attempt++, in->count[between(0, 2)] /= 4) {
    long longest = fmax(in->count[0], fmax(in->count[1], in->count[2]));
    in->pitch = ANY_OF(longest + between(0, 3), longest + between(0, 3), in->count[between(0, 2)] + between(-1, 1),
                       -longest, between(-9, 9), between(-34, 34));
    in->size = INT32_MAX;
    for (int b = 0; b < BUFFERS; b++) {
      lay_out_rows(b, nest->type[b], longest);
      in->buffer[b] = nest->tables >> b & 1 ? (void *)zone_table[b] : zone[b] + ARENA;
    }
    memcpy(zone, content, sizeof zone);
    memset(&seen, 0, offsetof(__typeof__(seen), types));
    seen.is_probe = 1, seen.fuel = FUEL;
    run(nest, in, &out);
    int fits = out.ending <= FAILED;
    for (int b = 0; b < BUFFERS; b++) fits &= seen.end[b] - seen.first[b] <= ARENA;
    if (fits) return 1;
  }
  return 0;
}

// Puts the touched part of each buffer at an end of its own arena, or near an earlier buffer.
static void place(const struct Nest *nest, struct Input *in) {
  int overlaps = !nest->apart && between(0, 1), home[BUFFERS], begin = between(0, BUFFERS - 1);
  long start[BUFFERS], length[BUFFERS];
  u8 *base[BUFFERS];
  in->size = ANY_OF(seen.size, seen.size, seen.size + 99, seen.size - (seen.size > 0), between(0, seen.size));
  for (int n = 0; n < BUFFERS; n++) {
    int b = (begin + n) % BUFFERS, size = size_of[nest->type[b]], other = (begin + between(0, n)) % BUFFERS;
    length[b] = seen.end[b] - seen.first[b];
    home[b] = b, start[b] = ANY_OF(0, ARENA - length[b], between(0, ARENA - length[b])) / size * size;
    if (overlaps && other != b && (!STRICT || nest->type[b] == nest->type[other])) {
      long same_base = seen.first[b] - seen.first[other], near = size * ANY_OF(0, between(-2, 2), between(-9, 9), between(-34, 34));
      long offset = ANY_OF(same_base, same_base, 0, length[other], -length[b], between(-length[b], length[other]));
      long wanted = (start[other] + offset + near) / size * size;
      if (wanted >= 0 && wanted + length[b] <= ARENA) home[b] = home[other], start[b] = wanted;
    }
    memcpy(initial[home[b]] + start[b], content[b] + seen.first[b], length[b]);
    in->buffer[b] = base[b] = arena[home[b]] + start[b] + (length[b] ? ARENA - seen.first[b] : 0);
  }
  for (int b = 0; b < BUFFERS; b++) {
    if (!(nest->tables >> b & 1)) continue;
    void **table = in->buffer[b] = (void **)(table_arena[b] + ARENA) - seen.rows[b];
    for (long r = 0; r < seen.rows[b]; r++) table[r] = base[b] + ((u8 *)zone_table[b][r] - zone[b] - ARENA);
    // One row alone may lie in another buffer.
    int other = between(0, BUFFERS - 1), size = size_of[nest->type[b]];
    if (seen.rows[b] && between(0, 3) == 0)
      table[between(0, seen.rows[b] - 1)] = arena[home[other]] + (start[other] + between(0, length[other])) / size * size;
  }
}

static int rehearse(const struct Nest *nest, const struct Input *in, struct Outcome *out) {
  memset(&seen, 0, sizeof seen);
  seen.fuel = 2 * FUEL;
  run_in_arenas(nest, in, out);
  seen.has_nan |= is_nan(seen.last, seen.last_type);
  // The payload of a NaN is unspecified, and another type could read it.
  return out->ending <= FAILED && !(seen.types_mix && (STRICT || seen.has_nan));
}

static const char *difference(const struct Outcome *a, const struct Outcome *b) {
  static char text[80];
  if (b->ending == SIGNALLED) return "a fault, a trap or a hang";
  if (a->ending != b->ending) return "another ending";
  if (a->result != b->result) return "another result";
  if (a->error != b->error) return "another errno";
  for (int n = 0; n < BUFFERS; n++) {
    if (!memcmp(a->memory[n], b->memory[n], ARENA)) continue;
    for (int at = 0; at < ARENA; at++) {
      if (a->memory[n][at] == b->memory[n][at]) continue;
      enum Type type = seen.types[n][at] ? seen.types[n][at] - 1 : U8;
      int cell = at - at % size_of[type];
      if (is_nan(a->memory[n] + cell, type) && is_nan(b->memory[n] + cell, type)) continue;
      return sprintf(text, "other memory at arena%d+%d", n, cell), text;
    }
  }
  return 0;
}

static void describe(const struct Nest *nest, const struct Input *in) {
  printf(" with n=%ld m=%ld l=%ld pitch=%ld size=%ld", in->count[0], in->count[1], in->count[2], in->pitch, in->size);
  for (int b = 0; b < BUFFERS; b++) {
    int is_table = nest->tables >> b & 1, has_rows = in->buffer[b] != table_arena[b] + ARENA;
    if (is_table && !has_rows) continue;
    u8 *at = is_table ? *(u8 **)in->buffer[b] : in->buffer[b];
    int home = BUFFERS - 1;
    while (home && at < arena[home] - GAP / 2) home--;
    printf(" %c%s=arena%d%+td", 'a' + b, is_table ? "[0]" : "", home, at - arena[home]);
  }
  printf(", in arenas of %d bytes\n", ARENA);
}

static int check(int index, int trials) {
  static struct Outcome rehearsed, expected, actual;
  const struct Nest *nest = &screen[index];
  int compared = 0, disputed = 0;
  // The inputs follow from the name, so that a nest can be tried again alone.
  state = atol(strchr(nest->name, '_') + 1) << 32;
  memset(initial, 1, sizeof initial);
  for (int trial = 0; trial < trials; trial++) {
    if (trial % 20 == 0)
      for (int b = 0; b < BUFFERS; b++) fill(content[b], nest->type[b]);
    struct Input in;
    if (!probe(nest, &in)) continue;
    place(nest, &in);
    if (!rehearse(nest, &in, &rehearsed)) continue;
    run_in_arenas(&stock[index], &in, &expected);
    if (difference(&rehearsed, &expected)) {
      disputed++;
      continue;
    }
    compared++;
    for (size_t build = 0; build < sizeof builds / sizeof *builds; build++) {
      run_in_arenas(&builds[build].nests[index], &in, &actual);
      const char *why = difference(&expected, &actual);
      if (!why) continue;
      printf("wrong %s %s: %s", nest->name, builds[build].name, why);
      describe(nest, &in);
      return 1;
    }
  }
  printf("right %s %d %d\n", nest->name, compared, disputed);
  return 0;
}

int main(int argc, char **argv) {
  u8 *pages = mmap(0, GAP + 2 * BUFFERS * (ARENA + GAP), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return perror("mmap"), 2;
  for (int n = 0; n < 2 * BUFFERS; n++) {
    u8 *start = (n < BUFFERS ? arena : table_arena)[n % BUFFERS] = pages + GAP + n * (ARENA + GAP);
    if (mprotect(start, ARENA, PROT_READ | PROT_WRITE)) return perror("mprotect"), 2;
  }
  int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGVTALRM};
  for (size_t n = 0; n < sizeof signals / sizeof *signals; n++)
    sigaction(signals[n], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER}, 0);
  setvbuf(stdout, 0, _IOLBF, 0);

  int wrong = 0;
  for (int index = 0; screen[index].name; index++) wrong |= check(index, atoi(argv[1]));
  return wrong;
}
