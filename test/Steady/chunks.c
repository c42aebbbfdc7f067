// Every chunk but the last is whole, and a whole one needs no call to be copied.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: sums: split; {{.*}} loop; tests: none
void sums(unsigned char *restrict out, const unsigned char *in, size_t size, size_t count) {
  for (size_t i = 0; i < count; i++) {
    size_t left = size - 2 * i, length = left < 2 ? left : 2;
    if (length == 0)
      fail(i, 0);
    out[i] = in[2 * i] + in[2 * i + length - 1];
  }
}

// CHECK: write_words: split; vector loop; tests: scalar access; loads: 1
size_t write_words(unsigned char *restrict out, size_t room, const unsigned *in, long n) {
  size_t at = 0;
  for (long i = 0; i < n; i++) {
    unsigned word = in[i] ^ 7;
    size_t length = room - at < 4 ? room - at : 4;
    memcpy(out + at, &word, length);
    at += length;
  }
  return at;
}

EDGES {
  FOR(size, 0, 70) FOR(more, 0, 1) TRY(sums(bytes(40), bytes(size), size, size / 2 + more));
  FOR(room, 0, 130) TRY(note(write_words(bytes(room), room, words(30), 30)));
}
TYPICAL {
  TRY(sums(bytes(1000), bytes(1999), 1999, 1000));
  TRY(note(write_words(bytes(3998), 3998, words(1000), 1000)));
}
