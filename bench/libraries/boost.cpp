// Expressions of uBLAS, and copies, views and indexed loops of MultiArray.
#include <boost/multi_array.hpp>
#include <boost/numeric/ublas/matrix.hpp>
#include <boost/numeric/ublas/matrix_proxy.hpp>
#include <boost/numeric/ublas/vector.hpp>
#include "operations.h"

namespace ublas = boost::numeric::ublas;

int main() {
  int n = opaque(96);
  auto random = [] { return next_random() % 1000 / 1000.f; };
  ublas::matrix<float> a(n, n), b(n, n), c(n, n);
  ublas::vector<float> x(n * n), y(n * n), z(n * n), u(n), v(n);
  for (auto *data : {&a.data(), &b.data(), &c.data(), &x.data(), &y.data(), &u.data()})
    std::generate(data->begin(), data->end(), random);
  auto of = [](auto &array) { return [&array] { return digest(&array.data()[0], array.data().size()); }; };

  operation("vector_sum", [&] { noalias(z) = 2 * x + y; }, of(z));
  operation("matrix_sum", [&] { noalias(c) = a + b; }, of(c));
  operation("matrix_scale", [&] { c *= -1.f; }, of(c));
  operation("matrix_times_vector", [&] { noalias(v) = prod(a, u); }, of(v));
  operation("matrix_product", [&] { noalias(c) = prod(a, b); }, of(c));
  operation("outer_product", [&] { noalias(c) = outer_prod(u, u); }, of(c));
  operation("transpose", [&] { noalias(c) = trans(a); }, of(c));
  operation("subrange_copy", [&] { noalias(subrange(c, 1, n, 1, n)) = subrange(a, 0, n - 1, 0, n - 1); }, of(c));

  using Grid = boost::multi_array<float, 2>;
  using Range = Grid::index_range;
  Grid from(boost::extents[n][n]), to(boost::extents[n][n]);
  std::generate_n(from.data(), n * n, random);
  auto grid = [&] { return digest(to.data(), to.num_elements()); };
  operation("array_assign", [&] { to = from; }, grid);
  operation("array_view_copy", [&] {
    to[boost::indices[Range(1, n)][Range(1, n)]] = from[boost::indices[Range(0, n - 1)][Range(0, n - 1)]];
  }, grid);
  operation("array_stencil", [&] {
    for (int i = 1; i + 1 < n; i++)
      for (int j = 1; j + 1 < n; j++) to[i][j] = from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1];
  }, grid);
}
