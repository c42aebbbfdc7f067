// After reserve, push_back is a store.
// RUN: %compare %s | FileCheck %s
#include <string>
#include <vector>

#include "trial.h"

// CHECK: flip: split; vector loop; tests: none; loads: 1; stores: 1
extern "C" void flip(std::vector<unsigned char> &out, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++)
    out.push_back(in[i] ^ 1);
}

// CHECK: refill: split; vector loop; tests: none; loads: 1; stores: 1
extern "C" void refill(std::vector<unsigned char> &out, const unsigned char *in, long n) {
  out.clear();
  for (long i = 0; i < n; i++)
    out.push_back(in[i] ^ 2);
}

// A new string keeps its characters in its header, and moves them out as it grows.
// CHECK: spell: split; scalar loop; tests: none; loads: 1; stores: 2
extern "C" void spell(std::string &out, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++)
    out += char(in[i] | 32);
}

PLAIN void call(long room, long n) {
  std::vector<unsigned char> out;
  out.reserve(room);
  TRY(flip(out, bytes(n), n); for (int item : out) note(item));
  TRY(refill(out, bytes(n), n); for (int item : out) note(item));
  std::string text(room % 20, 'a');
  TRY(spell(text, bytes(n), n); for (int item : text) note(item));
}
EDGES { FOR(room, 0, 60) call(room, 58); }
TYPICAL { call(3000, 3000); }
