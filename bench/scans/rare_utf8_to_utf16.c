// Decodes UTF-8 that is nearly all ASCII.
#include "harness.h"

KERNEL uint16_t *decode(uint16_t *out, const uint8_t *s, const uint8_t *end) {
  while (s < end) {
#ifdef HAND
    typedef VECTOR(uint16_t, 32) u16x32;
    for (; end - s > 32; s += 32, out += 32) {
      uint32_t high = MASK32(AT(u8x32, s));
      if (high) {
        for (int plain = __builtin_ctz(high); plain > 0; plain--) *out++ = *s++;
        break;
      }
      AT(u16x32, out) = __builtin_convertvector(AT(u8x32, s), u16x32);
    }
#endif
    unsigned c = *s++;
    if (c < 0x80) {
      *out++ = c;
    } else if ((c & 0xe0) == 0xc0 && s < end) {
      *out++ = (c & 31) << 6 | (*s++ & 63);
    } else if ((c & 0xf0) == 0xe0 && end - s >= 2) {
      *out++ = (c & 15) << 12 | (s[0] & 63) << 6 | (s[1] & 63);
      s += 2;
    } else {
      *out++ = 0xfffd;
    }
  }
  return out;
}

static uint8_t *text;
static uint16_t *out;
static int size;
static void setup(int n) {
  size = n, text = bytes(n), out = (uint16_t *)shorts(n);
  for (int i = 0; i < n; i++) text[i] = next_random() % 400 ? 'a' + text[i] % 26 : text[i] | 0xc0;
}
static void run(void) { decode(out, text, text + size); }
BENCH(10000)
