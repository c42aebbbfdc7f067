// After reserve, push_back is a store.
// RUN: %compare %s | FileCheck %s
#include <vector>

#include "trial.h"

// CHECK: flip: split; vector loop; tests: none; loads: 1; stores: 1
extern "C" void flip(std::vector<unsigned char> &out, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++)
    out.push_back(in[i] ^ 1);
}

PLAIN void call(long room, long n) {
  std::vector<unsigned char> out;
  out.reserve(room);
  TRY(flip(out, bytes(n), n); for (int item : out) note(item));
}
EDGES { FOR(room, 0, 60) call(room, 58); }
TYPICAL { call(3000, 3000); }
