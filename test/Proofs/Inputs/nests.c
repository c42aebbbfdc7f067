// One nest for each way in which an entry parts two accesses or bounds a value.

#define FOR(i, n) for (long i = 0; i < (n); i++)
_Noreturn void fail(void);

void footprints(float *out, const double *in, long n, long count, long step) {
  FOR(i, n) {
    double sum = 0;
    FOR(k, count) sum += in[i - k * step];
    out[i] = sum;
  }
}

void triangle(float *out, const float *in, long n) {
  FOR(i, n) {
    float sum = 0;
    FOR(k, n - i) sum += in[i + k];
    out[-i] = sum;
  }
}

void steep_triangle(float *out, const float *in, long n, long slope, long step) {
  FOR(i, n) {
    float sum = 0;
    FOR(k, i * slope) sum += in[k * step];
    out[i] = sum;
  }
}

void slabs(float *grid, long width, long height, long pitch) {
  FOR(y, height) FOR(x, width) grid[y * pitch + x] += 1;
}

void columns(float *grid, long width, long height, long pitch) {
  FOR(x, width) FOR(y, height) grid[y * pitch + x] = grid[(y - 2) * pitch + x];
}

void fixed_columns(short (*grid)[100], long width, long height) {
  FOR(x, width) FOR(y, height) grid[y + 3][x] = grid[y][x];
}

void reads_ahead(float *data, long n, long count) {
  FOR(i, n) {
    float sum = 0;
    FOR(k, count) sum += data[i + k];
    data[i] = sum;
  }
}

void two_strides(float *data, long n, long count) {
  FOR(i, n) {
    float sum = 0;
    FOR(k, count) sum += data[2 * i + k];
    data[-i] = sum;
  }
}

float checks(unsigned long size, long n, long count, long step) {
  float total = 0;
  FOR(i, n) {
    float sum = 0;
    FOR(k, count) {
      if (i * step - k >= size)
        fail();
      sum += i;
    }
    total += sum;
  }
  return total;
}
