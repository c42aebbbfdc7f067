; Values leave by two edges of one switch, and the loop has no preheader and no
; closing phis. Every copy must supply all of them.
; RUN: split-file %s %t.d
; RUN: %compare %t.d/loop.ll %t.d/main.c -froe-force | FileCheck %s
; CHECK: scan: split

;--- loop.ll
define i64 @scan(ptr %in, i64 %size, i64 %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %triple = mul i64 %i, 3
  %within = icmp ult i64 %i, %size
  br i1 %within, label %look, label %short
look:
  %at = getelementptr i8, ptr %in, i64 %i
  %byte = load i8, ptr %at
  %kind = lshr i8 %byte, 3
  switch i8 %kind, label %latch [ i8 1, label %exit
                                  i8 7, label %exit ]
latch:
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
short:
  ret i64 %triple
exit:
  %result = phi i64 [ -1, %entry ], [ %i, %look ], [ %i, %look ], [ %triple, %latch ]
  ret i64 %result
}

;--- main.c
#include "trial.h"
long scan(unsigned char *, long, long);
EDGES { FOR(size, 0, 16) FOR(n, 0, 16) TRY(note(scan(bytes(size), size, n))); }
TYPICAL { TRY(note(scan(memset(bytes(99), 0, 99), 99, 100))); }
