; A guard whose outcome is known on every path gets a constant condition.
;
; RUN: %opt -passes=froe-known-guards -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare void @show(i64)
declare void @fail(i64) noreturn

define i64 @slow(i64 %word) cold {
  %sum = add i64 %word, 4
  ret i64 %sum
}

; CHECK-LABEL: define void @tag_is_preserved(
; CHECK: br i1 true, label %fast, label %slow
define void @tag_is_preserved() {
entry:
  br label %loop
loop:
  %word = phi i64 [ 1, %entry ], [ %next, %latch ]
  %tag = and i64 %word, 1
  %is.integer = icmp ne i64 %tag, 0
  br i1 %is.integer, label %fast, label %slow
fast:
  %sum = add i64 %word, 2
  br label %latch
slow:
  %other = call i64 @slow(i64 %word)
  br label %latch
latch:
  %next = phi i64 [ %sum, %fast ], [ %other, %slow ]
  call void @show(i64 %next)
  %more = icmp ult i64 %next, 20
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @refused_tag_is_lost(
; CHECK: br i1 %is.integer, label %fast
define void @refused_tag_is_lost() {
entry:
  br label %loop
loop:
  %word = phi i64 [ 1, %entry ], [ %next, %latch ]
  %tag = and i64 %word, 1
  %is.integer = icmp ne i64 %tag, 0
  br i1 %is.integer, label %fast, label %slow
fast:
  %sum = add i64 %word, 3
  br label %latch
slow:
  %other = call i64 @slow(i64 %word)
  br label %latch
latch:
  %next = phi i64 [ %sum, %fast ], [ %other, %slow ]
  call void @show(i64 %next)
  %more = icmp ult i64 %next, 20
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @refused_start_is_unknown(
; CHECK: br i1 %is.integer, label %fast
define void @refused_start_is_unknown(i64 %start) {
entry:
  br label %loop
loop:
  %word = phi i64 [ %start, %entry ], [ %next, %latch ]
  %tag = and i64 %word, 1
  %is.integer = icmp ne i64 %tag, 0
  br i1 %is.integer, label %fast, label %slow
fast:
  %sum = add i64 %word, 2
  br label %latch
slow:
  %other = call i64 @slow(i64 %word)
  br label %latch
latch:
  %next = phi i64 [ %sum, %fast ], [ %other, %slow ]
  call void @show(i64 %next)
  %more = icmp ult i64 %next, 20
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @tag_in_memory(
; CHECK: br i1 true, label %exit, label %fail
define void @tag_in_memory(ptr %object, ptr noalias %other) {
entry:
  %tag = load i8, ptr %object
  %is.integer = icmp eq i8 %tag, 1
  br i1 %is.integer, label %checked, label %fail
checked:
  store i8 0, ptr %other
  %again = load i8, ptr %object
  %still = icmp eq i8 %again, 1
  br i1 %still, label %exit, label %fail
fail:
  call void @fail(i64 -1)
  unreachable
exit:
  ret void
}

; CHECK-LABEL: define void @refused_store_may_alias(
; CHECK: br i1 %still, label %exit, label %fail
define void @refused_store_may_alias(ptr %object, ptr %other) {
entry:
  %tag = load i8, ptr %object
  %is.integer = icmp eq i8 %tag, 1
  br i1 %is.integer, label %checked, label %fail
checked:
  store i8 0, ptr %other
  %again = load i8, ptr %object
  %still = icmp eq i8 %again, 1
  br i1 %still, label %exit, label %fail
fail:
  call void @fail(i64 -1)
  unreachable
exit:
  ret void
}

; CHECK-LABEL: define void @refused_volatile(
; CHECK: br i1 %still, label %exit, label %fail
define void @refused_volatile(ptr %object, ptr noalias %other) {
entry:
  %tag = load i8, ptr %object
  %is.integer = icmp eq i8 %tag, 1
  br i1 %is.integer, label %checked, label %fail
checked:
  store i8 0, ptr %other
  %again = load volatile i8, ptr %object
  %still = icmp eq i8 %again, 1
  br i1 %still, label %exit, label %fail
fail:
  call void @fail(i64 -1)
  unreachable
exit:
  ret void
}

define i32 @main() {
  call void @tag_is_preserved()
  call void @refused_tag_is_lost()
  call void @refused_start_is_unknown(i64 2)
  %object = alloca i8
  %other = alloca i8
  store i8 1, ptr %object
  call void @tag_in_memory(ptr %object, ptr %other)
  call void @show(i64 0)
  call void @refused_store_may_alias(ptr %object, ptr %object)
  ret i32 0
}
