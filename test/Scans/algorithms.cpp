// The library's algorithms get groups, and a check that throws does so after the same stores.
//
// RUN: %compare %s --driver-mode=g++ | FileCheck %s
// CHECK-COUNT-9: at once
#include "Inputs/pages.h"

#include <algorithm>
#include <vector>

using Ints = std::vector<int>;

KERNEL long find(const Ints &v, int key) { return std::find(v.begin(), v.end(), key) - v.begin(); }
KERNEL long find_last(const Ints &v, int key) { return std::find(v.rbegin(), v.rend(), key) - v.rbegin(); }
KERNEL long mismatch(const Ints &v, const Ints &w) {
  return std::mismatch(v.begin(), v.end(), w.begin()).first - v.begin();
}
KERNEL bool all_positive(const Ints &v) {
  return std::all_of(v.begin(), v.end(), [](int x) { return x > 0; });
}
KERNEL long sorted(const Ints &v) { return std::is_sorted_until(v.begin(), v.end()) - v.begin(); }
KERNEL long least(const Ints &v) { return std::min_element(v.begin(), v.end()) - v.begin(); }

// `found` may be `v`, which then grows and moves.
KERNEL void negatives(Ints &found, const Ints &v) {
  for (size_t i = 0; i < v.size(); i++)
    if (v[i] < 0) found.push_back(i);
}

// Here `push_back` has loops of its own.
struct Hit {
  long where = 0, value = 0;
};
KERNEL void hits(std::vector<Hit> &found, const int *v, long n) {
  for (long i = 0; i < n; i++)
    if (v[i] < 0 || v[i] == 20) found.push_back({i, v[i]});
}

KERNEL void narrow(short *out, const Ints &v) {
  for (size_t i = 0; i < v.size(); i++) {
    if (v[i] < 0 || v[i] > 30000) throw i;
    out[i] = v[i];
  }
}

int main() {
  FOR(n, 0, 140) FOR(at, 0, n) {
    Ints v(n), found;
    FOR(i, 0, n - 1) v[i] = 1 + i / 3;
    Ints w = v;
    if (at < n) v[at] = -1;
    note(find(v, -1)), note(mismatch(v, w)), note(all_positive(v)), note(sorted(v)), note(least(v));
    std::vector<Hit> all;
    hits(all, v.data(), n), note_bytes(all.data(), all.size() * sizeof(Hit)), note(find_last(v, -1));
    short out[160] = {};
    try {
      narrow(out, v);
    } catch (size_t where) {
      note(where);
    }
    note_bytes(out, sizeof out);
    negatives(found, v), negatives(v, v);
    note(found.empty() ? -1 : found[0]), note(v.size());
  }
  show("algorithms");
}
