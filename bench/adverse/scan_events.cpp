// Long scans whose rare branch is taken from always to never: at random, once in so many elements.
#include <string>
#include <vector>
#include "operations.h"

#define KERNEL __attribute__((weak))

KERNEL long escape(char *out, const char *in, long n) {
  long length = 0;
  for (long i = 0; i < n; i++) {
    if (in[i] == '"' || in[i] == '\\') out[length++] = '\\';
    out[length++] = in[i];
  }
  return length;
}

KERNEL long append(std::vector<int> &found, const float *a, long n) {
  for (long i = 0; i < n; i++)
    if (a[i] < 0) found.push_back(i);
  return found.size();
}

KERNEL long argmin(const float *a, long n) {
  long where = -1;
  float least = 1e30f;
  for (long i = 0; i < n; i++)
    if (a[i] < least) least = a[i], where = i;
  return where;
}

KERNEL int64_t slow_increment(int64_t value) { return value ^ 0x100; }

KERNEL long tagged(int64_t *out, const int64_t *in, long n) {
  for (long i = 0; i < n; i++) out[i] = in[i] & 1 ? in[i] + 2 : slow_increment(in[i]);
  return out[n / 2];
}

int main() {
  // Each call takes another part, so that the branch predictor cannot learn them.
  constexpr long Length = 1000, Size = 64 * Length;
  std::vector<char> text(Size), escaped(2 * Length);
  std::vector<float> floats(Size);
  std::vector<int64_t> words(Size), sums(Length);
  std::vector<int> found;
  for (long period : {1, 2, 4, 8, 16, 32, 64, 256, 0}) {
    for (long i = 0; i < Size; i++) {
      bool is_event = period && next_random() % period == 0;
      text[i] = is_event ? '"' : 'a', floats[i] = is_event ? -1 - i : 1, words[i] = 2 * i + !is_event;
    }
    auto time = [&](std::string name, auto scan) {
      long total = 0;
      operation((name + "/" + (period ? std::to_string(period) : "never")).c_str(), [&] {
        total = 0;
        for (long at = 0; at < Size; at += Length) total += scan(at);
      }, [&] { return total; });
    };
    time("escape", [&](long at) { return escape(escaped.data(), &text[at], Length); });
    time("append", [&](long at) { return found.clear(), append(found, &floats[at], Length); });
    time("argmin", [&](long at) { return argmin(&floats[at], Length); });
    time("tagged", [&](long at) { return tagged(sums.data(), &words[at], Length); });
  }
}
