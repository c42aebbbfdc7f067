// Loops on buffers that overlap what Froe would hoist or carry.
#include "operations.h"

#define KERNEL __attribute__((weak))

struct Stats { unsigned count, sum, least, most; };
KERNEL void gather(Stats *s, const unsigned *x, int n) {
  for (int i = 0; i < n; i++) {
    s->count++;
    s->sum += x[i];
    s->least = std::min(s->least, x[i]);
    s->most = std::max(s->most, x[i]);
  }
}

KERNEL void total(unsigned *sum, const unsigned *x, int n) {
  for (int i = 0; i < n; i++) *sum += x[i];
}

KERNEL void scale(int *to, const int *from, const int *count, const int *gain) {
  for (int i = 0; i < *count; i++) to[i] = from[i] * *gain;
}

struct Packet { uint8_t *data; long size; uint8_t key; };
KERNEL void mask(Packet *p) {
  for (long i = 0; i < p->size; i++) p->data[i] ^= p->key;
}

struct Image { int width, height; uint8_t **rows; uint8_t keep; };
KERNEL void filter(Image *image) {
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++) image->rows[y][x] &= image->keep;
}

KERNEL void smooth(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = .25f * in[i > 0 ? i - 1 : 0] + .5f * in[i] + .25f * in[i + 1 < n ? i + 1 : i];
}

KERNEL void two_pole(float *y, const float *x, int n) {
  for (int i = 2; i < n; i++) y[i] = .25f * (x[i] + x[i - 1] + y[i - 1] + y[i - 2]);
}

KERNEL void rotate(int *out, const int *in, int n, int by) {
  for (int i = 0; i < n; i++) out[i] = in[(i + by) % n];
}

int main() {
  int n = opaque(3000);
  static int ints[4096];
  static unsigned words[4096];
  static float floats[4096];
  static struct { Packet packet; uint8_t rest[4096]; } message;
  static struct { Image image; uint8_t *rows[64]; uint8_t rest[256]; } picture;
  auto result = [] { return digest(ints, 4096) ^ digest(words, 4096) ^ digest(floats, 4096); };
  for (unsigned &word : words) word = next_random();
  std::fill_n(ints, 4096, n);
  std::fill_n(floats, 4096, 1.f);

  auto *stats = reinterpret_cast<Stats *>(words);
  operation("gather_first", [&] { gather(stats, words, n); }, result);
  for (unsigned &word : words) word = next_random();
  operation("gather_midway", [&] { gather(stats + 300, words, n); }, result);
  std::fill_n(words, 4096, 1);
  operation("total_first", [&] { words[0] = 0, total(words, words, n); }, result);
  ints[1] = 1;
  operation("scale", [&] { scale(ints, ints, ints, ints + 1); }, result);
  message.packet = {reinterpret_cast<uint8_t *>(&message), n, 0};
  operation("mask", [&] { mask(&message.packet); }, result);
  picture.image = {opaque(256), 64, picture.rows, 255};
  std::fill_n(picture.rows, 64, reinterpret_cast<uint8_t *>(&picture));
  operation("filter", [&] { filter(&picture.image); }, result);
  operation("smooth", [&] { smooth(floats, floats, n); }, result);
  operation("two_pole", [&] { two_pole(floats, floats, n); }, result);
  operation("rotate", [&] { rotate(ints, ints, n, n - 1); }, result);
}
