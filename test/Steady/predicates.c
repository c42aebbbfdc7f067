// Each of the ten comparisons has a window.
// RUN: %compare %s -froe-regions=false | FileCheck %s
#include "trial.h"

#define LOOP(name, type, op)                                                   \
  void name(int *restrict out, const int *in, long n, type bound) {            \
    for (long i = 0; i < n; i++)                                               \
      if ((type)(i - 4) op bound)                                              \
        out[i] += in[i];                                                       \
      else                                                                     \
        out[i + n] = 1;                                                        \
  }

// CHECK: eq: split; vector loop; tests: none
LOOP(eq, long, ==)
// CHECK: ne: split; vector loop; tests: none
LOOP(ne, long, !=)
// CHECK: slt: split; vector loop; tests: none
LOOP(slt, long, <)
// CHECK: sle: split; vector loop; tests: none
LOOP(sle, long, <=)
// CHECK: sgt: split; vector loop; tests: none
LOOP(sgt, long, >)
// CHECK: sge: split; vector loop; tests: none
LOOP(sge, long, >=)
// CHECK: ult: split; vector loop; tests: none
LOOP(ult, unsigned long, <)
// CHECK: ule: split; vector loop; tests: none
LOOP(ule, unsigned long, <=)
// CHECK: ugt: split; vector loop; tests: none
LOOP(ugt, unsigned long, >)
// CHECK: uge: split; vector loop; tests: none
LOOP(uge, unsigned long, >=)

#define CALL(name) TRY(name(ints(2 * n), ints(n), n, bound))
PLAIN void all(long n, long bound) {
  CALL(eq); CALL(ne);
  CALL(slt); CALL(sle); CALL(sgt); CALL(sge);
  CALL(ult); CALL(ule); CALL(ugt); CALL(uge);
}
EDGES { FOR(bound, -6, 30) all(30, bound); }
TYPICAL { all(999, 900); }
