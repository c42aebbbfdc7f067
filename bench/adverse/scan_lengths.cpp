// Scans of 0 to 1,000 elements. Each call has the same length, so no missed branch hides what a group costs.
#include <string>
#include <vector>
#include "operations.h"

#define KERNEL __attribute__((weak))

// Data ends these three, long before any bound does.
KERNEL long find(const int *a, long n, int key) {
  for (long i = 0; i < n; i++)
    if (a[i] == key) return i;
  return -1;
}

KERNEL long word(const char *s) {
  const char *p = s;
  while (*p && *p != ' ') p++;
  return p - s;
}

KERNEL long copy(char *out, const char *in, long n) {
  long i = 0;
  for (; i < n && in[i] != ' '; i++) out[i] = in[i];
  return i;
}

// The bound ends these.
KERNEL long argmin(const float *a, long n) {
  long where = -1;
  float least = 1e30f;
  for (long i = 0; i < n; i++)
    if (a[i] < least) least = a[i], where = i;
  return where;
}

KERNEL long sum(const int *a, long n) {
  int total = 0;
  for (long i = 0; i < n; i++)
    if (__builtin_add_overflow(total, a[i], &total)) return -1;
  return total;
}

int main() {
  constexpr long Rows = 16, Pitch = 1003;
  std::vector<int> ints(Rows * Pitch);
  std::vector<float> floats(Rows * Pitch);
  std::vector<char> text(Rows * Pitch), out(Pitch + 64);
  for (long length : {0, 1, 2, 4, 8, 12, 16, 24, 32, 64, 128, 1000}) {
    for (long i = 0; i < Rows * Pitch; i++) {
      bool is_end = i % Pitch == length;
      ints[i] = is_end ? -1 : next_random() % 1000;
      floats[i] = next_random() % 100000;
      text[i] = is_end ? ' ' : 'a' + next_random() % 26;
    }
    auto time = [&](std::string name, auto scan) {
      long total = 0;
      operation((name + "/" + std::to_string(length)).c_str(), [&] {
        total = 0;
        for (long row = 0; row < Rows; row++) total += scan(row * Pitch);
      }, [&] { return total + digest(out.data(), out.size()); });
    };
    time("find", [&](long at) { return find(&ints[at], Pitch, -1); });
    time("word", [&](long at) { return word(&text[at]); });
    time("copy", [&](long at) { return copy(out.data(), &text[at], Pitch); });
    time("argmin", [&](long at) { return argmin(&floats[at], length); });
    time("sum", [&](long at) { return sum(&ints[at], length); });
  }
}
