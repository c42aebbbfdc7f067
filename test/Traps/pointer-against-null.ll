; A moving pointer may be compared with null, which is no offset into its object.
; RUN: split-file %s %t.d
; RUN: %compare %t.d/loop.ll %t.d/main.c -froe-force | FileCheck %s
; CHECK: walk: split

;--- loop.ll
define i64 @walk(ptr %first, ptr %limit, i64 %n) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %first, %entry ], [ %later, %latch ]
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %null = icmp ule ptr %p, null
  br i1 %null, label %exit, label %check
check:
  %past = icmp sgt ptr %p, %limit
  br i1 %past, label %exit, label %latch
latch:
  %later = getelementptr i8, ptr %p, i64 4
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %count = phi i64 [ %i, %loop ], [ %i, %check ], [ -1, %latch ]
  ret i64 %count
}

;--- main.c
#include "trial.h"
long walk(void *, void *, long);
EDGES { FOR(first, -20, 4) FOR(limit, -2, 2) TRY(note(walk((void *)(2 * first), (void *)(9 * limit), 20))); }
TYPICAL { TRY(note(walk((void *)8, (void *)9000, 999))); }
