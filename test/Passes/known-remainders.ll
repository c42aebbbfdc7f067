; `i % n` is i in a loop that counts i from zero to n.
;
; RUN: %opt -passes=froe-known-remainders -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare void @show(i64)

; CHECK-LABEL: define void @rows(
; CHECK-NOT: %same = urem
; CHECK: %refused_ahead = urem
; CHECK: %refused_other_size = urem
; CHECK: call void @show(i64 %i)
define void @rows(i64 %n, i64 %m) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %same = urem i64 %i, %n
  %refused_ahead = urem i64 %next, %n
  %refused_other_size = urem i64 %i, %m
  call void @show(i64 %same)
  call void @show(i64 %refused_ahead)
  call void @show(i64 %refused_other_size)
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define i32 @main() {
  call void @rows(i64 1, i64 1)
  call void @rows(i64 5, i64 4)
  ret i32 0
}
