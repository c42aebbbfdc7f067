// Under -froe-verify, a group makes the checks that its tests have ruled out. Here one fails because
// a page is mapped twice, so that a store changes a size at another address.
// RUN: clang -O2 %s -o %t.stock && %t.stock twice
// RUN: clang %load -O2 -mllvm -froe-verify %s -o %t.verified
// RUN: %t.verified
// RUN: not --crash %t.verified twice
#define _GNU_SOURCE
#include <sys/mman.h>
#include <unistd.h>

__attribute__((noinline)) int column_sums(int *out, const float *in, const int *sizes, int width, int height) {
  for (int x = 0; x < width; x++) {
    float sum = 0;
    for (int y = 0; y < height; y++) {
      if (x >= sizes[y])
        return 0;
      sum += in[y * width + x];
    }
    out[x] = sum;
  }
  return 1;
}

static int *map(int file) { return mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0); }

int main(int count, char **arguments) {
  static float in[600];
  int files[2] = {memfd_create("sizes", 0), memfd_create("out", 0)};
  if (ftruncate(files[0], 4096) || ftruncate(files[1], 4096))
    return 1;
  int *sizes = map(files[0]);
  sizes[0] = sizes[1] = sizes[2] = 200;
  return column_sums(map(files[count == 1]), in, sizes, 200, 3) != (count == 1);
}
