// Loops with nothing to gain say why, at their own line, or say nothing.
// RUN: %clang -O2 -mllvm -froe-division=false -Rpass=froe -Rpass-missed=froe -S %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=remark:

void data_decides(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    if (in[i] > 0)
      out[i] = in[i];
}

void short_period(int *out, int n) {
  for (int i = 0; i < n; i++)
    if (i % 3 == 0)
      out[i]++;
}

int search(const unsigned *keys, unsigned key, unsigned m, int n) {
  // CHECK: :[[@LINE+2]]:3: remark: loop left alone: too little of the loop's work could be removed
  // CHECK: :[[@LINE+1]]:3: remark: iterations are tested one by one: an operation has no vector form
  for (int i = 0; i < n; i++)
    if (keys[i] / m % key / m == (i + 2 < n ? keys[i + 2] : 0))
      return i;
  return -1;
}

void two_entries(int *out, const int *in, int n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: control jumps into the middle of the loop
  for (int i = 0; i < n; i++) {
    int v = i + 2 < n ? in[i + 2] : 0;
    if (in[i] & 1)
      goto odd;
  even:
    out[v & 7] += v;
    v >>= 1;
  odd:
    out[v & 3] ^= v;
    if (v > 9)
      goto even;
  }
}
