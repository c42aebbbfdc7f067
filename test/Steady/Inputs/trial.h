// The main program of a test that compare.py runs.
//
// A test defines EDGES, which calls its loops on awkward inputs, and TYPICAL,
// which calls them as a user would. Each call is wrapped in TRY, which prints
// how it ended and a digest of every buffer. Buffers touch an unmapped page.

#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PLAIN __attribute__((optnone, noinline))
#define EDGES PLAIN void edges(void)
#define TYPICAL PLAIN void typical(void)
#define FOR(i, first, last) for (long i = (first); i <= (last); i++)
#define TRY(...)                                                               \
  do {                                                                         \
    if (!sigsetjmp(escape, 0)) {                                               \
      __VA_ARGS__;                                                             \
    }                                                                          \
    settle(__LINE__);                                                          \
  } while (0)

#pragma clang optimize off

enum { Slots = 6, SlotSize = 1 << 18, Hole = 1 << 16, Margin = 64 };
// The same in every build, since buffers may hold pointers.
static unsigned char *const arena = (unsigned char *)0x30000000;
static struct {
  unsigned char *first, *end;
} used[Slots];
static int slots_used;
static uint64_t digest, seed;
static sigjmp_buf escape;
// How often each loop's header has run.
uint64_t visits[4096];

static void note(uint64_t value) { digest = (digest ^ value) * 1000003 + 1; }

static void fail(long a, long b) __attribute__((noreturn));
static void fail(long a, long b) {
  note(a);
  note(b);
  siglongjmp(escape, 1);
}

static void trapped(int) { fail(-1, -1); }

static unsigned char *slot(int n) {
  return arena + Hole + n * (SlotSize + Hole);
}

static void fill(unsigned char *first, long size) {
  if (slots_used == Slots || size > SlotSize)
    abort();
  used[slots_used].first = first;
  used[slots_used++].end = first + size;
  while (size--)
    *first++ = (seed = seed * 6364136223846793005 + 1442695040888963407) >> 56;
}

// Random bytes that end at an unmapped page.
static unsigned char *bytes(long n) {
  unsigned char *first = slot(slots_used) + SlotSize - n;
  fill(first - Margin, n + Margin);
  return first;
}

// Random bytes that follow an unmapped page.
static unsigned char *bytes_after_hole(long n) {
  unsigned char *first = slot(slots_used);
  fill(first, n + Margin);
  return first;
}

static void *unmapped(void) { return arena + Hole / 2; }

// Small enough that sums do not overflow.
static int *ints(long n) {
  int *all = (int *)bytes(4 * n);
  FOR(i, 0, n - 1) all[i] %= 1000;
  return all;
}

static unsigned *words(long n) { return (unsigned *)bytes(4 * n); }

static float *floats(long n) {
  int *all = ints(n);
  FOR(i, 0, n - 1) {
    float value = all[i] / 7.0f;
    memcpy(all + i, &value, 4);
  }
  return (float *)all;
}

static void settle(int line) {
  while (slots_used) {
    --slots_used;
    for (unsigned char *p = used[slots_used].first; p < used[slots_used].end;)
      digest = (digest ^ *p++) * 1000003 + 1;
  }
  printf("line %d: %016llx\n", line, (unsigned long long)digest);
  digest = 0;
}

void edges(void), typical(void);

int main(void) {
  if (mmap(arena, slot(Slots) - arena, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS,
           -1, 0) != arena)
    abort();
  FOR(n, 0, Slots - 1) mprotect(slot(n), SlotSize, PROT_READ | PROT_WRITE);
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_handler = trapped;
  action.sa_flags = SA_NODEFER;
  sigaction(SIGILL, &action, 0);
  sigaction(SIGTRAP, &action, 0);

  edges();
  memset(visits, 0, sizeof visits);
  typical();
  FOR(n, 0, 4095)
  if (visits[n])
    fprintf(stderr, "%ld %llu\n", n, (unsigned long long)visits[n]);
}

#pragma clang optimize on
