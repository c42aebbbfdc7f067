; If the fifth iteration traps, four stores must have happened.
; RUN: split-file %s %t.d
; RUN: env FROE_OPTIONS=-froe-force %compare %t.d/loop.ll %t.d/main.c | FileCheck %s
; CHECK: fill_checked: split; scalar loop; tests: none

;--- loop.ll
define void @fill_checked(ptr %out, i64 %size, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %store ]
  %within = icmp ult i64 %i, %size
  br i1 %within, label %store, label %trap
store:
  %at = getelementptr i8, ptr %out, i64 %i
  store i8 1, ptr %at
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
trap:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

;--- main.c
#include "trial.h"
void fill_checked(unsigned char *, long, long);
EDGES { FOR(size, 0, 31) TRY(fill_checked(bytes(size), size, 30)); }
TYPICAL { TRY(fill_checked(bytes(999), 999, 999)); }
