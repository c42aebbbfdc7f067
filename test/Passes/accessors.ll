; The paths of a checked accessor that return are inlined into a loop. A failure calls it again.
;
; RUN: %opt -passes=froe-accessors -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

@latest = global i64 0

declare void @show(i64)
declare void @fail(i64) noreturn

define i64 @at(i64 %i, i64 %size) {
entry:
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %return, label %complain
return:
  %element = mul i64 %i, 10
  ret i64 %element
complain:
  call void @show(i64 %size)
  call void @fail(i64 %i)
  unreachable
}

define i64 @recording_at(i64 %i, i64 %size) {
entry:
  store i64 %i, ptr @latest
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %return, label %complain
return:
  %element = mul i64 %i, 10
  ret i64 %element
complain:
  call void @show(i64 %size)
  call void @fail(i64 %i)
  unreachable
}

define weak i64 @weak_at(i64 %i, i64 %size) {
entry:
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %return, label %complain
return:
  %element = mul i64 %i, 10
  ret i64 %element
complain:
  call void @show(i64 %size)
  call void @fail(i64 %i)
  unreachable
}

; CHECK-LABEL: define i64 @checked_loop(
; CHECK-NOT: @show
; CHECK: call i64 @at({{.*}})
; CHECK-NEXT: unreachable
; CHECK-NOT: @show
; CHECK: mul i64 %i, 10
define i64 @checked_loop(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %sum.next, %loop ]
  %element = call i64 @at(i64 %i, i64 %size)
  %sum.next = add i64 %sum, %element
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %sum.next
}

; CHECK-LABEL: define i64 @refused_side_effect(
; CHECK: %element = call i64 @recording_at(
define i64 @refused_side_effect(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %sum.next, %loop ]
  %element = call i64 @recording_at(i64 %i, i64 %size)
  %sum.next = add i64 %sum, %element
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %sum.next
}

; CHECK-LABEL: define i64 @refused_may_be_replaced_at_link_time(
; CHECK: %element = call i64 @weak_at(
define i64 @refused_may_be_replaced_at_link_time(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %sum.next, %loop ]
  %element = call i64 @weak_at(i64 %i, i64 %size)
  %sum.next = add i64 %sum, %element
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %sum.next
}

; CHECK-LABEL: define i64 @refused_loop_keeps_another_call(
; CHECK: %element = call i64 @at(
define i64 @refused_loop_keeps_another_call(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %sum.next, %loop ]
  %element = call i64 @at(i64 %i, i64 %size)
  call void @show(i64 %element)
  %sum.next = add i64 %sum, %element
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %sum.next
}

define i32 @main() {
  %sum = call i64 @checked_loop(i64 4, i64 4)
  call void @show(i64 %sum)
  call i64 @checked_loop(i64 9, i64 4)
  ret i32 0
}
