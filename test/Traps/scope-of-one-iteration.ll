; A scope declared inside the loop separates the accesses of one iteration.
; What one iteration stores, the next may still load.
; RUN: split-file %s %t.d
; RUN: %compare %t.d/loop.ll %t.d/main.c -froe-force | FileCheck %s
; CHECK: propagate: split

;--- loop.ll
define void @propagate(ptr %to, ptr %from, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %target = getelementptr i32, ptr %to, i64 %i
  %skips = icmp eq ptr %target, %from
  br i1 %skips, label %overwrite, label %copy
overwrite:
  store i32 42, ptr %target, !alias.scope !0
  br label %latch
copy:
  %item = load i32, ptr %from, !noalias !0
  store i32 %item, ptr %target, !alias.scope !0
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The same, where the iteration that stores is chosen by data.
; CHECK: by_data: {{.*}} loop
define i32 @by_data(ptr %to, ptr %from, ptr noalias %flags, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %flag.at = getelementptr i8, ptr %flags, i64 %i
  %flag = load i8, ptr %flag.at
  %stores = icmp sgt i8 %flag, 90
  br i1 %stores, label %overwrite, label %read
overwrite:
  store i32 42, ptr %to, !alias.scope !0
  br label %latch
read:
  %item = load i32, ptr %from, !noalias !0
  br label %latch
latch:
  %got = phi i32 [ 0, %overwrite ], [ %item, %read ]
  %total = add i32 %sum, %got
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %total
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

;--- main.c
#include "trial.h"
void propagate(int *, int *, long);
int by_data(int *, int *, unsigned char *, long);
EDGES {
  FOR(at, 0, 29) {
    int *all = ints(30);
    TRY(propagate(all, all + at, 30), note(by_data(ints(1), all, bytes(40), 40)));
    all = ints(1);
    TRY(note(by_data(all, all, bytes(40), 40)));
  }
}
TYPICAL { TRY(propagate(ints(200), ints(1), 200), note(by_data(ints(1), ints(1), bytes(200), 200))); }
