// Encoding, decoding, converting and resizing one image with stb.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_DXT_IMPLEMENTATION
#include <cstring>
#include <stb/stb_dxt.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#if __has_include(<stb/stb_image_resize.h>)
#include <stb/stb_image_resize.h>
#endif
#include <vector>
#include "operations.h"

using Bytes = std::vector<uint8_t>;

static void append(void *to, void *data, int size) {
  Bytes &file = *static_cast<Bytes *>(to);
  file.insert(file.end(), static_cast<uint8_t *>(data), static_cast<uint8_t *>(data) + size);
}

int main() {
  int w = opaque(256), h = opaque(192);
  Bytes image(w * h * 3), png, jpeg, bmp, out;
  for (int i = 0; i < w * h * 3; i++) image[i] = i / 3 % w / 2 + i / 3 / w / 3 + i % 3 * 20 + next_random() % 4;
  auto of = [](Bytes &bytes) { return [&bytes] { return digest(bytes.data(), bytes.size()); }; };
  auto decode = [&](const Bytes &file, int channels) {
    int x, y, n;
    uint8_t *pixels = stbi_load_from_memory(file.data(), file.size(), &x, &y, &n, channels);
    out.assign(pixels, pixels + x * y * channels);
    stbi_image_free(pixels);
  };

  operation("png_write", [&] { png.clear(), stbi_write_png_to_func(append, &png, w, h, 3, image.data(), 0); }, of(png));
  operation("jpeg_write", [&] { jpeg.clear(), stbi_write_jpg_to_func(append, &jpeg, w, h, 3, image.data(), 85); }, of(jpeg));
  operation("bmp_write", [&] { bmp.clear(), stbi_write_bmp_to_func(append, &bmp, w, h, 3, image.data()); }, of(bmp));
  operation("png_read", [&] { decode(png, 3); }, of(out));
  operation("jpeg_read", [&] { decode(jpeg, 3); }, of(out));
  operation("bmp_read_grey", [&] { decode(bmp, 1); }, of(out));
#ifdef STBIR_INCLUDE_STB_IMAGE_RESIZE_H
  out.assign(w * h * 12, 0);
  operation("enlarge", [&] { stbir_resize_uint8(image.data(), w, h, 0, out.data(), 2 * w, 2 * h, 0, 3); }, of(out));
  operation("shrink", [&] { stbir_resize_uint8(image.data(), w, h, 0, out.data(), w / 3, h / 3, 0, 3); }, of(out));
#endif
  operation("dxt", [&] {
    for (int block = 0; block < 1000; block++) stb_compress_dxt_block(&out[block * 8], &image[block * 64], 0, 0);
  }, of(out));
}
