// Loops that Froe changes, on rows of four elements: each row pays for a test and gains nothing.
#include <vector>
#include "operations.h"

#define KERNEL __attribute__((weak))

struct Image { int width, height; uint8_t *pixels; };

static uint8_t padded(const Image &image, int x, int y) {
  bool inside = x >= 0 && y >= 0 && x < image.width && y < image.height;
  return inside ? image.pixels[y * image.width + x] : 0;
}

KERNEL void invert(Image &image) {
  for (int y = 0; y < image.height; y++)
    for (int x = 0; x < image.width; x++) image.pixels[y * image.width + x] ^= 255;
}

KERNEL void shift(uint8_t *out, const Image &image, int by) {
  for (int y = 0; y < image.height; y++)
    for (int x = 0; x < image.width; x++) out[y * image.width + x] = padded(image, x + by, y);
}

KERNEL void cross(uint8_t *out, const Image &image) {
  for (int y = 0; y < image.height; y++)
    for (int x = 0; x < image.width; x++)
      out[y * image.width + x] =
          padded(image, x - 1, y) + padded(image, x + 1, y) + padded(image, x, y - 1) + padded(image, x, y + 1);
}

KERNEL void smooth(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[std::max(i - 1, 0)] + in[i] + in[std::min(i + 1, n - 1)];
}

KERNEL void brighten(std::vector<std::vector<uint8_t>> &rows) {
  for (size_t y = 0; y < rows.size(); y++)
    for (size_t x = 0; x < rows.at(y).size(); x++) rows.at(y).at(x) += 3;
}

KERNEL void append(std::vector<uint8_t> &out, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) out.push_back(in[i] ^ 32);
}

int main() {
  int w = opaque(4), h = opaque(500);
  std::vector<uint8_t> bytes(w * h), out(w * h);
  std::vector<float> in(w * h, 1), floats(w * h);
  std::vector<std::vector<uint8_t>> rows(h, std::vector<uint8_t>(w));
  for (uint8_t &byte : bytes) byte = next_random();
  Image image{w, h, bytes.data()};
  auto result = [&] { return digest(out.data(), out.size()); };

  operation("shift", [&] { shift(out.data(), image, 1); }, result);
  operation("cross", [&] { cross(out.data(), image); }, result);
  operation("append", [&] {
    out.clear();
    for (int y = 0; y < h; y++) append(out, &bytes[y * w], w);
  }, result);
  operation("invert", [&] { invert(image); }, [&] { return digest(bytes.data(), bytes.size()); });
  operation("smooth", [&] {
    for (int y = 0; y < h; y++) smooth(&floats[y * w], &in[y * w], w);
  }, [&] { return digest(floats.data(), floats.size()); });
  operation("brighten", [&] { brighten(rows); }, [&] { return digest(rows[0].data(), w); });
}
