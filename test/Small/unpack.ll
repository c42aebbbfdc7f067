; Three channels in one integer are accessed one by one, in a loop that steps over them.
; RUN: %opt -passes=froe-unpack,instcombine -S %s | FileCheck %s

target datalayout = "e-i64:64-n8:16:32:64"

; CHECK-LABEL: @green(
; CHECK: %[[FROM:.*]] = getelementptr i8, ptr %from, i64 1
; CHECK-NEXT: %[[GREEN:.*]] = load i8, ptr %[[FROM]]
; CHECK: load volatile i24, ptr %from
; CHECK: store i8 %[[GREEN]], ptr %to
define void @green(ptr %out, ptr %in, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [3 x i8], ptr %in, i64 %i
  %pixel = load i24, ptr %from, align 1
  %kept = load volatile i24, ptr %from, align 1
  %shifted = lshr i24 %pixel, 8
  %green = trunc i24 %shifted to i8
  %to = getelementptr i8, ptr %out, i64 %i
  store i8 %green, ptr %to
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
