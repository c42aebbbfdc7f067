; `i <= 127` has no exclusive bound in eight bits, and 256 trips have no count.
; RUN: split-file %s %t.d
; RUN: %compare %t.d/loop.ll %t.d/main.c -froe-force | FileCheck %s
; CHECK: every_value: split

;--- loop.ll
define void @every_value(ptr %out, i8 %first, i8 %bound) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %first, %entry ], [ %next, %latch ]
  %within = icmp sle i8 %i, %bound
  br i1 %within, label %mark, label %latch
mark:
  %index = sext i8 %i to i64
  %at = getelementptr i8, ptr %out, i64 %index
  %negated = sub i8 0, %i
  %size = call i8 @llvm.smax.i8(i8 %i, i8 %negated)
  store i8 %size, ptr %at
  br label %latch
latch:
  %next = add i8 %i, 1
  %again = icmp ne i8 %next, %first
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

;--- main.c
#include "trial.h"
void every_value(unsigned char *, int8_t, int8_t);
EDGES { FOR(first, 125, 131) FOR(bound, 125, 131) TRY(every_value(bytes(256) + 128, first, bound)); }
TYPICAL { TRY(every_value(bytes(256) + 128, -128, 127)); }
