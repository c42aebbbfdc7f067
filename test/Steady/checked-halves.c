// Each half of a loop gets a version, also where one has more checks than the other.
// RUN: clang -O2 -fpass-plugin=%plugin -Rpass=froe -c %s -o %t.o 2>&1 | FileCheck %s

void report(long index);

void best(long *restrict to, const long *from, long n, long weight, long size) {
  // CHECK: [[#@LINE+2]]:3: remark: the steady loop
  // CHECK: [[#@LINE+1]]:3: remark: another steady loop
  for (long c = 0; c < n; c++) {
    if (c < weight) {
      to[c] = from[c];
      continue;
    }
    if (c >= size)
      report(c);
    if (c - weight + 3 >= size)
      report(c - weight);
    to[c] = from[c] + from[c - weight];
  }
}
