// The longest common subsequence, in rows of bytes behind pointers.
#include "harness.h"
struct Text { const char *at; int length; };
KERNEL void matches(uint8_t **t, const struct Text *a, const struct Text *b) {
  for (int i = 0; i < a->length; i++) {
#ifndef HAND
    for (int j = 0; j < b->length; j++)
      if (a->at[i] == b->at[j]) t[i + 1][j + 1] = t[i][j] + 1;
      else if (t[i][j + 1] >= t[i + 1][j]) t[i + 1][j + 1] = t[i][j + 1];
      else t[i + 1][j + 1] = t[i + 1][j];
#else
    uint8_t *r = t[i + 1], *u = t[i], left = r[0]; const char *s = b->at, c = a->at[i];
    for (int j = 0, n = b->length; j < n; j++) r[j + 1] = left = c == s[j] ? u[j] + 1 : MAX(u[j + 1], left);
#endif
  }
}
static uint8_t *t[1024]; static struct Text a, b;
static void setup(int n) {
  a = (struct Text){(char *)bytes(n), n}, b = (struct Text){(char *)bytes(n), n};
  for (int i = 0; i <= n; i++) watch(t[i] = (uint8_t *)calloc(n + 1, 1), n + 1);
}
static void run(void) { matches(t, &a, &b); }
BENCH(250)
