// std::is_sorted, which compares each element with the one before it.
#include <algorithm>
#include <vector>
#include "harness.h"

KERNEL bool sorted(const std::vector<int> &v) {
  size_t i = 0;
#ifdef HAND
  for (; i + 17 <= v.size(); i += 16)
    if (ANY((AT(i32x8, &v[i + 1]) < AT(i32x8, &v[i])) | (AT(i32x8, &v[i + 9]) < AT(i32x8, &v[i + 8])))) return false;
#endif
  return std::is_sorted(v.begin() + i, v.end());
}

static std::vector<int> values;
static int *answer;
static void setup(int n) {
  int *data = ints(n);
  values.assign(data, data + n), answer = ints(1);
  if (n % 3) std::sort(values.begin(), values.end());
}
static void run() { *answer = sorted(values); }
BENCH(4000)
