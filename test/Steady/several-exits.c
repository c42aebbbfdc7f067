// Exits that the counter decides leave the steady loop; one that data decides stays.
// RUN: env FROE_OPTIONS=-froe-force %compare %s -froe-scans=false | FileCheck %s
#include "trial.h"

// CHECK: zip: split; vector loop; tests: none
long zip(int *restrict out, long room, const int *a, long na, const int *b, long nb) {
  for (long i = 0;; i++) {
    if (i >= na)
      return -i;
    out[i] = a[i];
    if (i == nb)
      return i + 1000;
    out[i] += b[i];
    if (i + 1 >= room)
      return i;
  }
}

// CHECK: find_edge: split; scalar loop; tests: branch; loads: {{[12]}};
int find_edge(const int *in, int n, int height) {
  for (int i = 0; i < n; i++)
    if (in[i + 1 < n ? i + 1 : n - 1] - in[i > 0 ? i - 1 : 0] > height)
      return i;
  return -1;
}

EDGES {
  FOR(room, 18, 22) FOR(na, 17, 22) FOR(nb, 17, 22)
    TRY(note(zip(ints(room), room, ints(na), na, ints(nb), nb)));
  FOR(n, 0, 60) TRY(note(find_edge(ints(n), n, 1400)));
}
TYPICAL {
  TRY(note(zip(ints(999), 999, ints(990), 990, ints(980), 980)));
  TRY(note(find_edge(ints(999), 999, 5000)));
}
