// Rows that share nothing but the loop's test gain nothing side by side.
//
// REQUIRES: x86_64
// RUN: clang -O3 -march=x86-64-v3 -fpass-plugin=%plugin -Rpass=froe -fno-caret-diagnostics -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=together

void fill(float rows[256][256], float value) {
  for (int y = 0; y < 256; y++)
    for (int x = 0; x < 256; x++) rows[y][x] = value;
}

void add_rows(float *restrict sum, float rows[256][256]) {
  // CHECK: fills.c:[[@LINE+1]]:{{.*}} iterations together
  for (int y = 0; y < 256; y++)
    for (int x = 0; x < 256; x++) sum[x] += rows[y][x];
}
