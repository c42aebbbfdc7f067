// -froe-verify keeps what was removed as assertions, which hold in correct loops.
// RUN: %compare %s -froe-verify | FileCheck %s
// RUN: %clang -std=gnu23 -O2 -mllvm -froe-verify -S -emit-llvm %s -o - | grep 'call void @llvm.trap'
// RUN: %clang -std=gnu23 -O2 -S -emit-llvm %s -o - | not grep llvm.trap
// RUN: for source in %S/clamps.c %S/remainder.c %S/push.c %S/../Memory/writer.c %S/../Carry/recurrences.c; do \
// RUN:   %compare $source -froe-verify | grep ': split;' || exit 1; \
// RUN: done
#include "trial.h"

// The load of `*key` is still there, and is compared with what the entry read.
// CHECK: encode: split; scalar loop; tests: branch{{.*}}; loads: 3;
void encode(unsigned char *text, const unsigned char *key, long n, long lag) {
  for (long i = 0; i < n; i++)
    text[i] ^= *key + (i >= lag ? text[i - lag + n] : 0);
}

EDGES { FOR(at, 0, 59) { unsigned char *text = bytes(60); TRY(encode(text, text + at, 30, 3)); } }
TYPICAL { TRY(encode(bytes(2000), bytes(1), 1000, 3)); }
