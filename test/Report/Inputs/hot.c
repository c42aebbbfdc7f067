// Most of the work is the loop of total(), which is inlined, and the rest is the hash.
#include <stdio.h>

static float data[4096];

static float total(int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += data[i];
  return sum;
}

__attribute__((noinline)) void never(int n) {
  for (int i = 0; i < n; i++)
    data[i] = i;
}

int main(int argc, char **argv) {
  if (argc > 5)
    never(argc);
  float result = 0;
  unsigned hash = 0;
  for (int round = 0; round < 20000; round++) {
    data[round % 4096] = round;
    result += total(4000 + argc);
    for (int i = 0; i < 500 + argc; i++)
      hash = hash * 31 + (hash >> 7) + i;
  }
  printf("%g %u\n", result, hash);
}
