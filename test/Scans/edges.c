// A scan stops at every position, with every alignment of each stream: against an unmapped page on either
// side, and across a page boundary. The bound is exact, or far beyond the buffer.
//
// RUN: %compare %s | FileCheck %s --check-prefixes=CHECK%if x86_64 %{,X86%}
#include "Inputs/pages.h"

// Data is all ones, but for a zero in `a` where the scan must stop. Each returns that position.

KERNEL long find(int *a, int *b, long n) {
  // CHECK: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  for (long i = 0; i < n; i++)
    if (a[i] != 1) return i;
  return n;
}

KERNEL long terminator(char *a, char *b, long n) {
  char *p = a;
  // CHECK: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  while (*p == 1) p++;
  return p - a;
}

KERNEL long find_last(short *a, short *b, long n) {
  int i = 0;
  // CHECK: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  while (i < n && a[-i] == 1) i++;
  return i;
}

KERNEL long mismatch(char *a, char *b, long n) {
  long i = 0;
  // X86: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  while (i < n && a[i] == b[i]) i++;
  return i;
}

KERNEL long last_mismatch(int *a, int *b, long n) {
  long i = 0;
  // X86: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  while (i < n && a[-i] == b[-i]) i++;
  return i;
}

// The original does not read `b` where it stops.
KERNEL long either(char *a, char *b, long n) {
  long i = 0;
  // X86: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  while (i < n && a[i] && b[i] == 1) i++;
  return i;
}

KERNEL long sorted(int *a, int *b, long n) {
  int last = 1;
  // CHECK: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  for (long i = 0; i < n; last = a[i++])
    if (a[i] < last) return i;
  return n;
}

KERNEL long unrolled(char *a, char *b, long n) {
  long i = 0;
  // CHECK: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  for (; i + 4 <= n; i += 4) {
    if (a[i] != 1) return i;
    if (a[i + 1] != 1) return i + 1;
    if (a[i + 2] != 1) return i + 2;
    if (a[i + 3] != 1) return i + 3;
  }
  while (i < n && a[i]) i++;
  return i;
}

KERNEL long mirrored(char *a, char *b, long n) {
  int i = 0, last = n - 1;
  a -= last;
  // CHECK: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  while (i <= last && a[last - i] == 1) i++;
  return i;
}

// Each iteration loads two elements as one.
KERNEL long pairs(char *a, char *b, long n) {
  if (!n || !*a) return 0;
  // X86: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  for (long i = 1; i < n; i++) {
    uint16_t pair;
    memcpy(&pair, a + i - 1, 2);
    if (pair != 0x101) return i;
  }
  return n;
}

// These store twos.
KERNEL long copy(char *a, char *b, long n) {
  long i = 0;
  // CHECK: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  for (; i < n && a[i]; i++) b[i] = a[i] + 1;
  return i;
}

KERNEL long copy_down(int *a, int *b, long n) {
  long i = 0;
  // CHECK: edges.c:[[@LINE+1]]:{{.*}} at once, reading ahead
  for (; i < n && a[-i]; i++) b[-i] = a[-i] + 1;
  return i;
}

enum UseOfB { NONE, READS, READS_FEWER, WRITES };
struct Case {
  const char *name;
  void *scan;
  int step;
  enum UseOfB use;
};
#define CASE(name, step, use) {#name, name, step, use}
static const struct Case cases[] = {
    CASE(find, 4, NONE),          CASE(terminator, 1, NONE),      CASE(find_last, -2, NONE),
    CASE(mismatch, 1, READS),     CASE(last_mismatch, -4, READS), CASE(either, 1, READS_FEWER),
    CASE(sorted, 4, NONE),        CASE(unrolled, 1, NONE),        CASE(copy, 1, WRITES),
    CASE(copy_down, -4, WRITES),  CASE(mirrored, -1, NONE),      CASE(pairs, 1, NONE)};

enum Place { AT_BOTTOM, AT_TOP, ACROSS };

// Where `count` elements start, if they lie `slack` elements from that place.
static char *start(char *pages, enum Place place, long step, long count, long slack) {
  long size = labs(step);
  long lowest = place == AT_BOTTOM ? slack * size : place == AT_TOP ? ARENA - (count + slack) * size : PAGE - slack * size;
  return pages + lowest + (step < 0 ? (count - 1) * size : 0);
}

static void attempt(const struct Case *c, char *a, char *b, long stop, int is_bound) {
  if (!is_bound) a[stop * c->step] = 0;
  long found = ((long (*)(void *, void *, long))c->scan)(a, b, is_bound ? stop : 1 << 30), twos = 0;
  if (!is_bound) a[stop * c->step] = 1;
  if (c->use == WRITES)
    for (long i = 0; i < stop; i++) twos += b[i * c->step]-- == 2;
  if (found != stop || (c->use == WRITES && twos != stop)) printf("%s misses %ld\n", c->name, stop), exit(1);
}

int main(void) {
  char *first = arena(), *second = arena();
  for (const struct Case *c = cases; c != cases + sizeof cases / sizeof *cases; c++) {
    FOR(i, 0, ARENA - 1) first[i] = second[i] = i % abs(c->step) == 0;
    FOR(stop, 0, 130) FOR(place, AT_BOTTOM, ACROSS) FOR(slack, 0, 64) FOR(is_a, !c->use, 1)
      FOR(is_bound, 0, c->scan != terminator) {
        long count = stop + !is_bound;
        attempt(c, start(first, place, c->step, count, is_a ? slack : 0),
                start(second, place, c->step, c->use == READS ? count : stop, is_a ? 0 : slack), stop, is_bound);
      }
    // A store ahead would have left a two.
    if (memcmp(first, second, ARENA)) return printf("%s stores too much\n", c->name), 1;
    puts(c->name);
  }
}
