// A `switch` that became branches for lanes, and got none, comes back with its weights.
// RUN: clang -O2 -fpass-plugin=%plugin -S -emit-llvm %s -o - | FileCheck %s
// CHECK: switch i
// CHECK: ], !prof

void carried(float *out, const float *in, const int *kinds, int *seen, int n, int count) {
  for (int i = 1; i < n; i++) {
    float sum = out[i - 1];
    for (int k = 0; k < count; k++) sum += in[k] * sum;
    switch (__builtin_expect(kinds[i], 9)) {
    case 1: seen[0]++; break;
    case 4: seen[3] ^= i; break;
    case 7: seen[i] = 3, sum = -sum; break;
    case 9: sum *= 2;
    }
    out[i] = sum;
  }
}
