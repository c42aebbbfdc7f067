// A word holds too few bits for a steady run. A hash also shifts its state, and may run long.
// RUN: %clang -O2 -Rpass=froe -fno-caret-diagnostics -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='steady loop'

typedef struct { unsigned char *next; unsigned long room, bytes; unsigned word, used; } Stream;
void flush(Stream *);

void put(Stream *s, unsigned word, int bits) {
  for (; bits >= 8; bits -= 8, word <<= 8) {
    *s->next++ = word >> 24;
    if (--s->room == 0) flush(s);
  }
}

void refill(Stream *s) {
  for (; s->used >= 8; s->used -= 8) {
    s->word = s->word << 8 | *s->next;
    *s->next++ = 0;
    s->bytes++;
  }
}

typedef struct { unsigned char *data; unsigned long size; } Bytes;
typedef struct { Bytes *bytes; unsigned char at; } Writer;
int grow(Bytes *);

// Every eighth iteration takes the rare path.
void put_bits(Writer *w, unsigned value, unsigned long count) {
  for (unsigned long i = 0; i != count; i++) {
    if (w->at % 8 == 0 && !grow(w->bytes)) return;
    w->bytes->data[w->bytes->size - 1] |= (value >> i & 1) << w->at % 8;
    w->at++;
  }
}

void roll(Stream *s, long n) {
  // CHECK: bit-buffers.c:[[@LINE+1]]:{{.*}} the steady loop runs without
  for (long i = 0; i < n; i++) {
    s->word = s->word << 8 | *s->next;
    *s->next++ = 0;
    s->bytes++;
  }
}
