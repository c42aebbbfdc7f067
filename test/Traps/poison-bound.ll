; A bound that the loop compares only under a condition may be poison, so the
; entry freezes it before it branches.
; RUN: %opt -passes=froe -froe-force -S %s | FileCheck %s

; CHECK-LABEL: @rarely(
; CHECK-NOT: %bound{{[^)]*$}}
; CHECK: freeze i64 %bound
define void @rarely(ptr noalias %out, ptr %flags, i64 %bound, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %flag.at = getelementptr i8, ptr %flags, i64 %i
  %flag = load i8, ptr %flag.at
  %set = icmp sgt i8 %flag, 9
  br i1 %set, label %check, label %latch
check:
  %within = icmp slt i64 %i, %bound
  br i1 %within, label %mark, label %exit
mark:
  %at = getelementptr i8, ptr %out, i64 %i
  store i8 1, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
