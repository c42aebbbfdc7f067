// A position kept in memory becomes the counter, and is right at every exit.
// RUN: %compare %s -froe-scans=false | FileCheck %s
#include "trial.h"

typedef struct { unsigned char *buffer; size_t at, capacity; } Writer;
static bool put(Writer *w, unsigned char byte) {
  if (w->at >= w->capacity)
    return false;
  w->buffer[w->at++] = byte;
  return true;
}

// CHECK: put_all: split; vector loop; tests: none; loads: 1; stores: 1
long put_all(Writer *w, const unsigned char *text, long n) {
  for (long i = 0; i < n; i++)
    if (!put(w, text[i] ^ 32))
      return i;
  return -1;
}

// CHECK: put_line: split; scalar loop; tests: branch; loads: 1; stores: 1
void put_line(Writer *w, const unsigned char *text) {
  while (*text != '\n' && put(w, *text))
    text++;
}

PLAIN void call(size_t capacity, long n, bool reads_itself) {
  Writer *w = (Writer *)bytes(sizeof *w);
  *w = (Writer){bytes(capacity), 1, capacity};
  unsigned char *text = memset(bytes(n + 1), 'a', n);
  text[n] = '\n';
  TRY(note(put_all(w, reads_itself ? (unsigned char *)(w + 1) - n : text, n)), put_line(w, text));
}
EDGES { FOR(capacity, 0, 45) FOR(n, 0, 8) FOR(own, 0, 1) call(2 * capacity, n * n, own); }
TYPICAL { call(4000, 1900, false); }
