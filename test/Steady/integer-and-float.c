// Where a value may hold either of two types, each gets a version without calls.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

enum { Integer, Real, Other };
typedef struct { long tag; union { long integer; double real; }; } Value;

PLAIN void slow_add(Value *to, const Value *by) {
  note(to->tag * 3 + by->tag);
  *to = *by;
}

// CHECK: add_all: split; scalar loop; tests: {{none|branch}}; loads: {{[0-2]}}; stores: 0
// CHECK-NEXT: add_all: split; scalar loop; tests: {{none|branch}}; loads: {{[0-2]}}; stores: 0
void add_all(Value *total, const Value *items, long n) {
  for (const Value *v = items; v < items + n; v++)
    if (total->tag == Integer && v->tag == Integer)
      total->integer += v->integer;
    else if (total->tag == Real && v->tag == Real)
      total->real += v->real;
    else
      slow_add(total, v);
}

PLAIN void call(long n, long first, long change, long second) {
  Value *all = (Value *)bytes(sizeof(Value) * (n + 1));
  FOR(i, 0, n) {
    all[i].tag = i < change ? first : second;
    if (all[i].tag == Real)
      all[i].real = i / 3.0;
    else
      all[i].integer = i;
  }
  TRY(add_all(all, all + 1, n));
}
EDGES { FOR(a, 0, 2) FOR(b, 0, 2) FOR(change, 0, 21) call(20, a, change, b); }
TYPICAL { call(999, Integer, 500, Real); }
