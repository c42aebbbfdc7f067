; A sum that cannot overflow in 32 bits still wraps once it is cut to eight.
; RUN: split-file %s %t.d
; RUN: %compare %t.d/loop.ll %t.d/main.c -froe-force | FileCheck %s
; CHECK: narrowed: split

;--- loop.ll
define void @narrowed(ptr %out, i32 %first, i32 %end) {
entry:
  br label %loop
loop:
  %a = phi i32 [ %first, %entry ], [ %next, %latch ]
  %sum = add nuw nsw i32 %a, 3
  %cut = trunc i32 %sum to i8
  %index = sext i8 %cut to i64
  %unsigned = zext i8 %cut to i32
  %small = icmp ult i32 %unsigned, 250
  br i1 %small, label %mark, label %latch
mark:
  %at = getelementptr i32, ptr %out, i64 %index
  store i32 %a, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i32 %a, 1
  %again = icmp slt i32 %next, %end
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

;--- main.c
#include "trial.h"
void narrowed(int *, int, int);
EDGES { FOR(first, 115, 130) FOR(n, 0, 3) TRY(narrowed(ints(256) + 128, first, first + n * n * 20)); }
TYPICAL { TRY(narrowed(ints(256) + 128, 0, 999)); }
