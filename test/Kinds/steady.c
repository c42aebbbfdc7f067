// Modes, pairs of extrema, loads in one arm, offset boxes and indices that wrap in a loop get a steady state.
// RUN: %compare %s | FileCheck %s
// RUN: remarks() { %clang -std=gnu23 -O2 -Rpass=froe -c %s -o %t.o "$@" 2>&1; }
// RUN: remarks | FileCheck %s --check-prefix=REMARK --implicit-check-not='peeled the first laps'
// RUN: remarks -mllvm -froe-guards=false | not grep 'peeled the first laps'
#include "trial.h"

// CHECK: blend: split; vector loop; tests: none
void blend(unsigned char *out, const int *mode, long n) {
  // REMARK: :[[@LINE+2]]:3: remark: the steady loop
  // REMARK-COUNT-4: :[[@LINE+1]]:3: remark: another steady loop
  for (long i = 0; i < n; i++)
    switch (*mode) {
    case 0: out[i] = 3; break;
    case 1: out[i] += 9; break;
    case 2: out[i] ^= 5; break;
    case 3: out[i] >>= 1; break;
    default: out[i] = -out[i];
    }
}

// CHECK: range: split; vector loop
void range(int *ends, const int *in, long n) {
  for (long i = 0; i < n; i++)
    if (in[i] < ends[0])
      ends[0] = in[i];
    else if (in[i] > ends[1])
      ends[1] = in[i];
}

// CHECK: echo: split; vector loop; tests: none
void echo(int *restrict out, const int *line, int size, int head, int n) {
  for (int i = 0; i < n; i++) {
    int at = head + i;
    // REMARK: :[[@LINE+1]]:5: remark: peeled the first laps
    while (at >= size)
      at -= size;
    out[i] ^= line[at];
  }
}

// The result is no index.
void refused_angles(int *out, int turn, int n) {
  for (int i = 0; i < n; i++) {
    int angle = out[i];
    while (angle >= turn)
      angle -= turn;
    out[i] = angle;
  }
}

PLAIN uint64_t slow(uint64_t word) { return note(word), word + (1ull << 60); }

// REMARK: remark: a value stays unboxed across iterations
uint64_t boxed(uint64_t word, const unsigned char *in, long n) {
  const uint64_t offset = 1ull << 49;
  for (long i = 0; i < n; i++)
    if (__builtin_expect(word >= offset, 1)) {
      union { uint64_t bits; double real; } u = {word - offset};
      u.real = u.real * 0.5 + in[i];
      word = u.bits + offset;
    } else {
      word = slow(word);
    }
  return word;
}

PLAIN void range_from(int low, int high, long n) {
  int *ends = ints(2);
  ends[0] = low, ends[1] = high;
  range(ends, ints(n), n);
}

EDGES {
  FOR(mode, -1, 4) FOR(n, 0, 3) TRY(int own = mode; blend(bytes(n * 300), &own, n * 300));
  FOR(mode, 0, 4) FOR(at, 0, 9) TRY({
    int *all = ints(200);
    all[at * 21] = mode;
    blend((unsigned char *)all, all + at * 21, 800);
  });
  FOR(n, 0, 9) {
    TRY(range_from(INT32_MAX, INT32_MIN, n * 150));
    TRY(range_from(0, 0, n * 150));
  }
  FOR(size, 1, 9) FOR(head, 0, 9) TRY(echo(ints(900), ints(size * 100), size * 100, head * 130, 900));
  FOR(shift, 40, 62) TRY(note(boxed(1ull << shift, bytes(500), 500)));
}
TYPICAL {
  TRY(int mode = 3; blend(bytes(9000), &mode, 9000));
  TRY(range_from(INT32_MAX, INT32_MIN, 9000));
  TRY(echo(ints(9000), ints(9001), 9001, 8000, 9000));
}
