; `nsw` and `disjoint` hold where the loop computes these values. The entry
; computes them regardless, so it must do so without the flags.
; RUN: %opt -passes=froe -froe-force -S %s | FileCheck %s

; CHECK-LABEL: @flagged(
; CHECK-NOT: {{(add nsw|or disjoint) i64 %[abc]}}
; CHECK: {{^}}loop.short.preheader:
; CHECK: {{^}}froe.long:
; CHECK-NOT: {{(add nsw|or disjoint) i64 %[abc]}}
; CHECK: .steady:
define void @flagged(ptr noalias %out, ptr %flags, i64 noundef %a, i64 noundef %b, i64 noundef %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %flag.at = getelementptr i8, ptr %flags, i64 %i
  %flag = load i8, ptr %flag.at
  %set = icmp sgt i8 %flag, 9
  br i1 %set, label %check, label %latch
check:
  %sum = add nsw i64 %a, %b
  %merged = or disjoint i64 %c, %b
  %below = icmp slt i64 %i, %sum
  %under = icmp ult i64 %i, %merged
  %within = and i1 %below, %under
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
