// Filters and transforms of CImg, and loops written with its macros and border accessors.
#define cimg_display 0
#include <CImg.h>
#include "operations.h"

using namespace cimg_library;

int main() {
  int w = opaque(256), h = opaque(128);
  CImg<uint8_t> bytes(w, h, 1, 3), grey(w, h), bytes_out;
  for (uint8_t &v : bytes) v = next_random();
  for (uint8_t &v : grey) v = next_random();
  CImg<float> image = grey, out(w, h);
  auto floats = [&] { return digest(out.data(), out.size()); };
  auto small = [&] { return digest(bytes_out.data(), bytes_out.size()); };

  operation("laplacian", [&] { out = image.get_laplacian(); }, floats);
  operation("gradient", [&] { out = image.get_gradient("x", 0)[0]; }, floats);
  operation("blur", [&] { out = image.get_blur(2.f, 1, false); }, floats);
  operation("erode", [&] { bytes_out = grey.get_erode(5, 5, 1); }, small);
  operation("mirror", [&] { bytes_out = bytes.get_mirror('x'); }, small);
  operation("crop_clamped", [&] { bytes_out = bytes.get_crop(-8, -8, w + 8, h + 8, 1); }, small);
  operation("crop_periodic", [&] { bytes_out = bytes.get_crop(-8, -8, w + 8, h + 8, 2); }, small);
  operation("to_ycbcr", [&] { bytes_out = bytes.get_RGBtoYCbCr(); }, small);
  operation("threshold", [&] { bytes_out = bytes.get_threshold(100); }, small);
  bytes_out = grey, out = image;
  operation("forxy_invert", [&] { cimg_forXY(grey, x, y) bytes_out(x, y) = 255 - grey(x, y); }, small);
  operation("atxy_sharpen", [&] {
    cimg_forXY(image, x, y)
      out(x, y) = 5 * image(x, y) - image.atXY(x - 1, y) - image.atXY(x + 1, y) - image.atXY(x, y - 1) - image.atXY(x, y + 1);
  }, floats);
  operation("for3x3_mean", [&] {
    CImg_3x3(I, float);
    cimg_for3x3(image, x, y, 0, 0, I, float) out(x, y) = (Ipp + Icp + Inp + Ipc + Icc + Inc + Ipn + Icn + Inn) / 9;
  }, floats);
}
