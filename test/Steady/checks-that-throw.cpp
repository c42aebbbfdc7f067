// A check that throws leaves the loop, and destructors see the same state.
// RUN: env FROE_OPTIONS=-froe-force %compare %s | FileCheck %s
#include "trial.h"

struct OutOfRange { size_t index; };
struct Span {
  int *items;
  size_t size;
  int &at(size_t i) const {
    if (i >= size)
      throw OutOfRange{i};
    return items[i];
  }
};
struct Progress {
  size_t done = 0;
  ~Progress() { note(done); }
};

// CHECK: accumulate: split; vector loop; tests: none
extern "C" void accumulate(const Span &to, const Span &from, size_t n) {
  for (Progress p; p.done < n; p.done++)
    to.at(p.done) += from.at(p.done + 1);
}

PLAIN void call(size_t room, size_t size, size_t n) {
  TRY(try { accumulate({ints(room), room}, {ints(size), size}, n); }
      catch (OutOfRange e) { note(e.index); });
}
EDGES { FOR(room, 0, 24) FOR(size, 18, 23) call(room, size, 21); }
TYPICAL { call(999, 1000, 999); }
