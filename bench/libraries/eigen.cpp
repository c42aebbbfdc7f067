// Eigen's own algorithms, and loops over its checked accessors.
#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/SparseCore>
#include "operations.h"

using namespace Eigen;

int main() {
  int n = opaque(96);
  auto random = [] { return next_random() % 1000 / 1000.f; };
  MatrixXf a = MatrixXf::NullaryExpr(n, n, random), b = MatrixXf::NullaryExpr(n, n, random), c = a;
  MatrixXf positive = a * a.transpose() + MatrixXf::Identity(n, n);
  VectorXf x = VectorXf::NullaryExpr(n, random), y = x;
  SparseMatrix<float> sparse = a.sparseView(1, 0.8f);
  Matrix<uint8_t, Dynamic, Dynamic> bytes = (a * 255).cast<uint8_t>(), bytes_out = bytes;
  auto matrix = [&] { return digest(c.data(), c.size()); };
  auto vector = [&] { return digest(y.data(), y.size()); };

  operation("product", [&] { c.noalias() = a * b; }, matrix);
  operation("cholesky", [&] { c = positive.llt().matrixL(); }, matrix);
  operation("upper_triangle", [&] { c = a.triangularView<Upper>(); }, matrix);
  operation("select", [&] { c = (a.array() > 0.5f).select(a, b); }, matrix);
  operation("sparse_times_vector", [&] { y.noalias() = sparse * x; }, vector);
  operation("cast_to_bytes", [&] { bytes_out = (b * 255).cast<uint8_t>(); },
            [&] { return digest(bytes_out.data(), bytes_out.size()); });
  operation("indexed_stencil", [&] {
    for (int j = 1; j + 1 < a.cols(); j++)
      for (int i = 1; i + 1 < a.rows(); i++) c(i, j) = a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1) - 4 * a(i, j);
  }, matrix);
  operation("indexed_outer_product", [&] {
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++) c(i, j) = b(i, j) + x(i) * x(j);
  }, matrix);
}
