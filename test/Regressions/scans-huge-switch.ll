; A switch counts as one instruction, but each of its cases deepens the planner's recursion.
;
; RUN: seq 0 3 300000 | sed 's/.*/i32 &, label %%latch/' > %t.cases
; RUN: sed '/^  switch/r %t.cases' %s | %opt -passes=froe-scans -mtriple=x86_64 -S | FileCheck %s
; CHECK-NOT: froe.scan
; CHECK: i32 300000, label %latch
; CHECK-NOT: froe.scan

define i64 @f(ptr %text) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %text, i64 %i
  %code = load i32, ptr %at
  switch i32 %code, label %exit [
  ]
latch:
  %next = add i64 %i, 1
  br label %loop
exit:
  %end = phi i64 [ %i, %loop ]
  ret i64 %end
}
