// Escapes markup with a switch.
#include <string.h>
#include "harness.h"

KERNEL char *escape(char *out, const char *in, int n) {
  for (int i = 0; i < n; i++) {
#ifdef HAND
    for (; i + 32 < n; i += 32, out += 32) {
      u8x32 c = AT(u8x32, &in[i]);
      uint32_t special = MASK32((c == '<') | (c == '>') | (c == '&'));
      if (special) {
        for (int plain = __builtin_ctz(special); plain > 0; plain--) *out++ = in[i++];
        break;
      }
      AT(u8x32, out) = c;
    }
#endif
    switch (in[i]) {
    case '<': memcpy(out, "&lt;", 4), out += 4; break;
    case '>': memcpy(out, "&gt;", 4), out += 4; break;
    case '&': memcpy(out, "&amp;", 5), out += 5; break;
    default: *out++ = in[i];
    }
  }
  return out;
}

static char *in, *out;
static int size;
static void setup(int n) {
  size = n, in = (char *)bytes(n), out = (char *)bytes(5 * n);
  for (int i = 0; i < n; i++) in[i] = next_random() % 250 ? 'a' + next_random() % 26 : "<>&"[i % 3];
}
static void run(void) { escape(out, in, size); }
BENCH(10000)
