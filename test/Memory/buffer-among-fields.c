// A buffer may lie right beside the fields that its stores must miss.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned long total; unsigned char block[64]; unsigned used; } Hash;

__attribute__((noinline)) void compress(Hash *h) { note(h->block[0] + h->block[63] + h->total); }

// CHECK: update: split; vector loop; tests: none
void update(Hash *h, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++) {
    h->block[h->used++] = in[i] ^ 0x36;
    h->total++;
    if (h->used == 64) {
      compress(h);
      h->used = 0;
    }
  }
}

PLAIN Hash *hash_at(unsigned used) {
  Hash *h = (Hash *)bytes(sizeof(Hash));
  h->used = used;
  return h;
}

EDGES {
  FOR(used, 0, 63) TRY(update(hash_at(used), bytes(140), 140));
  FOR(n, 0, 80) {
    Hash *h = hash_at(3);
    TRY(update(h, (unsigned char *)h, n < 76 ? n : 76));
  }
}
TYPICAL { TRY(update(hash_at(0), bytes(4000), 4000)); }
