// A byte store might change the loop's bound and its own base pointer.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

struct Bytes {
  unsigned char *first, *last;
  size_t size() const { return last - first; }
  unsigned char &operator[](size_t i) { return first[i]; }
};

// CHECK: scramble: split; vector loop; tests: none; loads: 1; stores: 1
extern "C" void scramble(Bytes &v, const unsigned char &key) {
  for (size_t i = 0; i < v.size(); i++)
    v[i] ^= key;
}

EDGES {
  FOR(n, 0, 70) FOR(key, -1, n - 1) {
    unsigned char *all = bytes(n);
    Bytes v{all, all + n};
    TRY(scramble(v, all[key]));
  }
}
TYPICAL {
  unsigned char *all = bytes(4000);
  Bytes v{all, all + 4000};
  TRY(scramble(v, *bytes(1)));
}
