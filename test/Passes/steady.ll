; A loop gets a steady copy without its check. The original stays, for the other iterations.
;
; RUN: %opt -passes=froe-steady -froe-force -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare void @show(i64)
declare void @fail(i64) noreturn

; CHECK-LABEL: define void @bounds_check(
; CHECK: loop.steady:
; CHECK-NOT: br i1
; CHECK: call void @show(
; CHECK: {{^}}loop:
; CHECK: br i1 %inside, label %body, label %fail
define void @bounds_check(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %body, label %fail
body:
  call void @show(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @fail(i64 -1)
  unreachable
exit:
  ret void
}

; CHECK-LABEL: define void @refused_convergent_call(
; CHECK-NOT: steady
define void @refused_convergent_call(i64 %n, i64 %size) convergent {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %body, label %fail
body:
  call void @show(i64 %i) convergent
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @fail(i64 -1)
  unreachable
exit:
  ret void
}

; CHECK-LABEL: define void @refused_call_may_not_be_copied(
; CHECK-NOT: steady
define void @refused_call_may_not_be_copied(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %body, label %fail
body:
  call void @show(i64 %i) noduplicate
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @fail(i64 -1)
  unreachable
exit:
  ret void
}

; CHECK-LABEL: define void @refused_optimized_for_size(
; CHECK-NOT: steady
; CHECK: {{^}}}
define void @refused_optimized_for_size(i64 %n, i64 %size) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %body, label %fail
body:
  call void @show(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @fail(i64 -1)
  unreachable
exit:
  ret void
}

define i32 @main() {
  call void @bounds_check(i64 1, i64 1)
  call void @bounds_check(i64 100, i64 100)
  call void @bounds_check(i64 100, i64 70)
  ret i32 0
}
