// Records where each line of a source file starts.
#include <string>
#include <vector>
#include "harness.h"

KERNEL void index_lines(std::vector<unsigned> &starts, const std::string &text) {
  for (size_t i = 0, n = text.size(); i != n; ++i) {
#ifdef HAND
    for (; i + 32 < n; i += 32)
      if (uint32_t found = MASK32(AT(u8x32, &text[i]) == '\n')) {
        i += __builtin_ctz(found);
        break;
      }
#endif
    if (text[i] == '\n') starts.push_back(i + 1);
  }
}

static std::string text;
static std::vector<unsigned> starts;
static int64_t *digest;
static void setup(int n) {
  text.assign(n, 'x'), digest = longs(1);
  for (char &c : text)
    if (next_random() % 80 == 0) c = '\n';
}
static void run() {
  starts.clear();
  index_lines(starts, text);
  *digest = 0;
  for (unsigned at : starts) *digest += at;
}
BENCH(16000)
