// Under -froe-verify, an assumption that is wrong stops the program. Here it is wrong because one
// page is mapped twice, so that a store changes a byte at another address.
// RUN: clang -O2 %s -o %t.stock && %t.stock twice
// RUN: %clang -O2 -mllvm -froe-verify %s -o %t.verified
// RUN: %t.verified
// RUN: not --crash %t.verified twice
#define _GNU_SOURCE
#include <sys/mman.h>
#include <unistd.h>

__attribute__((noinline)) void encode(unsigned char *text, const unsigned char *key, const long *n) {
  for (long i = 0; i < *n; i++)
    text[i] += *key + 1;
}

static unsigned char *map(int file) { return mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0); }

int main(int count, char **arguments) {
  int files[2] = {memfd_create("text", 0), memfd_create("key", 0)};
  if (ftruncate(files[0], 4096) || ftruncate(files[1], 4096))
    return 1;
  long n = 100;
  encode(map(files[0]), map(files[count == 1]) + 50, &n);
}
