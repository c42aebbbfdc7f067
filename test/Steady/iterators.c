// Iterators keep flags and ends that the iteration number decides.
// RUN: env FROE_OPTIONS=-froe-force %compare %s | FileCheck %s
#include "trial.h"

typedef struct { const int *at, *end; } Cursor;
static int take(Cursor *c) {
  if (c->at == c->end)
    fail(0, 0);
  return *c->at++;
}

// CHECK: checked_cursor: split; vector loop; tests: none
void checked_cursor(int *restrict out, Cursor c, int n) {
  for (int i = 0; i < n; i++)
    out[i] = take(&c) + 1;
}

typedef struct { size_t next, last; bool exhausted; } Inclusive;
static bool step(Inclusive *r, size_t *value) {
  if (r->exhausted || r->next > r->last)
    return false;
  *value = r->next;
  if (r->next < r->last)
    r->next++;
  else
    r->exhausted = true;
  return true;
}

// CHECK: inclusive: split; vector loop; tests: none
void inclusive(int *out, size_t first, size_t last) {
  Inclusive r = {first, last, false};
  for (size_t i; step(&r, &i);)
    out[i] += 2;
}

// CHECK: chain: split; vector loop; tests: none
// CHECK-NEXT: chain: split; vector loop; tests: none
int chain(Cursor a, Cursor b) {
  for (int sum = 0;;) {
    const int *item;
    if (a.at && a.at != a.end) {
      item = a.at++;
    } else {
      a.at = 0;
      if (b.at == b.end)
        return sum;
      item = b.at++;
    }
    sum += *item;
  }
}

PLAIN Cursor cursor(long n) {
  int *all = ints(n);
  return (Cursor){all, all + n};
}
EDGES {
  FOR(n, 0, 30) {
    TRY(checked_cursor(ints(25), cursor(n), 25));
    TRY(inclusive(ints(n + 1), 2, n));
    FOR(m, 0, 2) TRY(note(chain(cursor(n), cursor(m * m * 5))));
  }
}
TYPICAL {
  TRY(checked_cursor(ints(999), cursor(999), 999));
  TRY(inclusive(ints(999), 0, 998));
  TRY(note(chain(cursor(900), cursor(800))));
}
