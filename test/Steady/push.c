// While there is room, a push is a store. After the buffer moves, it is again.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { int *items; size_t size, capacity; } List;

PLAIN void grow(List *l) {
  l->capacity = l->capacity * 2 + 30;
  l->items = memcpy(ints(l->capacity), l->items, l->size * sizeof(int));
}

// CHECK: append_doubled: split; vector loop; tests: none
void append_doubled(List *l, const int *from, size_t n) {
  for (size_t i = 0; i < n; i++) {
    if (l->size == l->capacity)
      grow(l);
    l->items[l->size++] = from[i] * 2;
  }
}

PLAIN void call(size_t capacity, size_t n) {
  List l = {ints(capacity), 0, capacity};
  TRY(append_doubled(&l, ints(n), n), note(l.size));
}
EDGES { FOR(capacity, 0, 50) call(capacity, 48); }
TYPICAL { call(300, 1200); }
