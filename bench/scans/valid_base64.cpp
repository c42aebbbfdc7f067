// Whether a string holds only the characters of base64, by std::all_of.
#include <algorithm>
#include <string_view>
#include "harness.h"

KERNEL bool is_base64(std::string_view s) {
#ifdef HAND
  for (; s.size() >= 32; s.remove_prefix(32)) {
    u8x32 c = AT(u8x32, s.data());
    if (~MASK32(((c | 32) - 'a' < 26) | (c - '0' < 10) | (c == '+') | (c == '/') | (c == '='))) return false;
  }
#endif
  return std::all_of(s.begin(), s.end(), [](char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '+' || c == '/' || c == '=';
  });
}

static char *text;
static int *answer;
static size_t size;
static void setup(int n) {
  size = n, text = (char *)bytes(n), answer = ints(1);
  for (int i = 0; i < n; i++) text[i] = n == 33 && i == 20 ? '!' : "ABCXYZabcxyz059+"[text[i] & 15];
}
static void run() { *answer = is_base64({text, size}); }
BENCH(4000)
