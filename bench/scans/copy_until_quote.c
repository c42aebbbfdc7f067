// Copies a string literal's body, as a JSON parser does. The strings are some 150 bytes long.
#include "harness.h"

KERNEL const char *copy_body(char *dst, const char *src, const char *end) {
#ifdef HAND
  for (; end - src >= 32; src += 32, dst += 32) {
    u8x32 c = AT(u8x32, src);
    if (ANY((c == '"') | (c == '\\'))) break;
    AT(u8x32, dst) = c;
  }
#endif
  while (src != end) {
    char c = *src;
    if (c == '"' || c == '\\') break;
    *dst++ = c;
    src++;
  }
  return src;
}

static char *in, *out;
static int size;
static void setup(int n) {
  size = n, in = (char *)bytes(n + 1), out = (char *)bytes(n + 1);
  for (int i = 0; i < n; i++) in[i] = next_random() % 150 ? 'a' + next_random() % 26 : '"';
}
static void run(void) {
  for (const char *p = in; p < in + size; p++) p = copy_body(out + (p - in), p, in + size);
}
BENCH(12000)
