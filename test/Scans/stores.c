// Groups store what the loop would, whatever the distance between its buffers, and wherever its rare path
// frees or overwrites what it reads.
//
// RUN: %compare %s | FileCheck %s
#include "Inputs/pages.h"

#include <errno.h>
#include <math.h>

KERNEL long copy(uint8_t *out, uint8_t *in, long n) {
  long i = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (; i < n && in[i] != '"'; i++) out[i] = in[i] + 1;
  return i;
}

KERNEL long escape(uint8_t *out, uint8_t *in, long n) {
  long length = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (long i = 0; i < n; i++) {
    if (in[i] == '"') out[length++] = '\\';
    out[length++] = in[i];
  }
  return length;
}

// The two pointers move at different speeds, so they may meet midway.
KERNEL long widen(uint8_t *out, uint8_t *in, long n) {
  uint16_t *wide = (uint16_t *)((uintptr_t)out & -2);
  long i = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (; i < n && in[i] != '"'; i++) wide[i] = in[i] * 0x101 + 1;
  return i;
}

KERNEL long reverse(uint8_t *out, uint8_t *in, long n) {
  long i = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (; i < n && in[i] != '"'; i++) out[-i] = in[i] + 1;
  return i;
}

// The second store may meet the first.
KERNEL long twice(uint8_t *out, uint8_t *other, long n) {
  uint8_t *in = other + 2000;
  long i = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (; i < n && in[i] != '"'; i++) out[i] = in[i], other[i] = in[i] + 9;
  return i;
}

// A store may change the key.
KERNEL long copy_to_key(uint8_t *out, uint8_t *key, long n) {
  uint8_t *in = key + 2000;
  long i = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (; i < n && in[i] != (uint8_t)(*key - 20); i++) out[i] = in[i] + 20;
  return i;
}

// The load may see the store of its own iteration.
KERNEL long mark(uint8_t *out, uint8_t *in, long n) {
  long i = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (; i < n; i++) {
    out[i] = i;
    if (in[i] == '"') break;
  }
  return i;
}

// A narrow counter wraps midway.
KERNEL long number(uint8_t *out, uint8_t *in, long n) {
  uint64_t *wide = (uint64_t *)((uintptr_t)out & -8) - 20;
  uint32_t serial = -n / 5;
  long i = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (; i < n / 3 && in[2000 + i] != '"'; i++) wide[i] = serial++;
  return i;
}

KERNEL void rare(long at) { note(at); }

// `last` is one behind the counter, but not after an event.
KERNEL long trail(uint8_t *out, uint8_t *in, long n) {
  uint8_t last = 0;
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (long i = 0; i < n; i++) {
    out[i] = last, last = i;
    if (in[2000 + i] == '"') rare(i), last = 7;
  }
  return last;
}

struct Text {
  char *bytes;
  long length;
};

// Moves the text to new pages with another byte in it, and unmaps the old ones.
KERNEL void relocate(struct Text *text, long at) {
  char *fresh = memcpy(arena(), text->bytes, ARENA);
  munmap(text->bytes - PAGE, ARENA + 2 * PAGE);
  text->bytes = fresh, note(at);
  if (at < 120) fresh[at + 1 + at % 40] = '\n';
  else text->bytes = 0, text->length = 0;
}

KERNEL void each_line(struct Text *text) {
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (long i = 0; i < text->length; i++)
    if (text->bytes[i] == '\n') relocate(text, i);
}

KERNEL void roots(float *out, float *in, long n) {
  // CHECK: stores.c:[[@LINE+1]]:{{.*}} at once
  for (long i = 0; i < n; i++) out[i] = sqrtf(in[i]);
}

int main(void) {
  uint8_t *pages = (uint8_t *)arena(), *middle = pages + PAGE - 70;
  long (*const copies[])(uint8_t *, uint8_t *, long) = {copy,        escape, widen,  reverse, twice,
                                                        copy_to_key, mark,   number, trail};
  FOR(which, 0, 8) {
    FOR(distance, -260, 260) FOR(stop, 0, 3) {
      FOR(i, -700, 2300) middle[i] = 'A' + (i * i + i / 7) % 50;
      middle[50 + 61 * stop] = middle[2050 + 61 * stop] = '"', *middle = 60;
      note(copies[which](middle + distance, middle, 200)), note_bytes(middle - 700, 1400);
    }
    show("overlap");
  }
  FOR(first, 0, 130) {
    struct Text text = {memset(arena(), 'a', ARENA), ARENA};
    text.bytes[first] = '\n', each_line(&text);
  }
  show("free");
  float *reals = (float *)pages;
  const float specials[] = {-1, -0.0f, NAN, -INFINITY, -1e-45f};
  FOR(at, 0, 100) FOR(which, 0, 4) FOR(distance, -1, 1) {
    FOR(i, 0, 127) reals[i] = i;
    reals[at + 1] = specials[which], errno = 0;
    roots(reals + 1 + distance, reals + 1, 100);
    note(errno), note_bytes(reals, 512);
  }
  show("errno");
}
