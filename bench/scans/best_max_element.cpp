// std::max_element, which keeps a pointer to the winner.
#include <algorithm>
#include <vector>
#include "harness.h"

KERNEL long winner(const std::vector<int> &scores) {
#ifdef HAND
  size_t best = 0;
  for (size_t i = 1, n = scores.size(); i < n; i++) {
    int most = scores[best];
    while (i + 16 < n && !ANY((AT(i32x8, &scores[i]) > most) | (AT(i32x8, &scores[i + 8]) > most))) i += 16;
    if (scores[i] > most) best = i;
  }
  return best;
#else
  return std::max_element(scores.begin(), scores.end()) - scores.begin();
#endif
}

static std::vector<int> scores;
static int64_t *where;
static void setup(int n) {
  int *data = ints(n);
  scores.assign(data, data + n), where = longs(1);
}
static void run() { *where = winner(scores); }
BENCH(6000)
