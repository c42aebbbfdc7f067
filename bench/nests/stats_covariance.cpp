// A covariance matrix from checked vectors. Each sum runs down two columns, and is stored twice.
#include <vector>
#include "harness.h"

using Row = std::vector<double>;

KERNEL void covariance(std::vector<Row> &out, const std::vector<Row> &samples, const Row &mean) {
  const size_t count = mean.size();
  for (size_t i = 0; i < count; ++i) {
    size_t j = i;
#ifdef HAND
    typedef VECTOR(double, 8) f64x8;
    for (; j + 8 <= count; j += 8) {
      f64x8 sum = 0;
      for (const Row &sample : samples) sum += (sample[i] - mean[i]) * (AT(f64x8, &sample[j]) - AT(f64x8, &mean[j]));
      sum /= double(samples.size() - 1);
      for (int l = 0; l < 8; l++) out[j + l][i] = out[i][j + l] = sum[l];
    }
#endif
    for (; j < count; ++j) {
      double sum = 0;
      for (const Row &sample : samples) sum += (sample.at(i) - mean.at(i)) * (sample.at(j) - mean.at(j));
      out.at(j).at(i) = out.at(i).at(j) = sum / (samples.size() - 1);
    }
  }
}

static Row row(int n) {
  double *cells = doubles(n);
  return Row(cells, cells + n);
}
static std::vector<Row> out, samples;
static Row mean;
static void setup(int n) {
  out.clear(), samples.clear(), mean = row(n);
  for (int r = 0; r < 120; r++) samples.push_back(row(n));
  for (int r = 0; r < n; r++) out.push_back(row(n)), watch(out.back().data(), n * sizeof(double));
}
static void run() { covariance(out, samples, mean); }
BENCH(100)
