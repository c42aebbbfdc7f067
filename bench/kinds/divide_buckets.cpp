// Maps hashes to buckets, whose number is a member.
#include <vector>
#include "harness.h"
struct Table { uint32_t buckets; std::vector<uint32_t> slots; };
KERNEL void place(Table &t, const uint32_t *hash) {
#ifndef HAND
  for (size_t i = 0; i < t.slots.size(); i++) t.slots[i] = hash[i] * 2654435761u % t.buckets;
#else
  uint32_t d = t.buckets, *slots = t.slots.data(), bits = 32 - __builtin_clz(d - 1);
  uint32_t scale = (((1ull << bits) - d) << 32) / d + 1;
  for (size_t i = 0, n = t.slots.size(); i < n; i++) {
    uint32_t x = hash[i] * 2654435761u, high = (uint64_t)x * scale >> 32;
    slots[i] = x - ((((x - high) >> 1) + high) >> (bits - 1)) * d;
  }
#endif
}
static Table t; static uint32_t *hash;
static void setup(int n) { t = {1021, std::vector<uint32_t>(n)}, watch(t.slots.data(), 4 * n), hash = (uint32_t *)ints(n); }
static void run() { place(t, hash); }
BENCH(2000)
