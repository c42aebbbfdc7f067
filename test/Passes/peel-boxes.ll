; A loop that starts with a box of unknown origin has one iteration peeled, and then owns its box.
;
; RUN: %opt -passes=froe-peel-boxes -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output
; RUN: %opt -passes=froe-reuse-boxes -S %t.ll | FileCheck %s --check-prefix=REUSED

declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare void @free(ptr allocptr nocapture) allockind("free") "alloc-family"="malloc"
declare void @show(i64)

; CHECK-LABEL: define void @foreign_box(
; CHECK: %new.peel = call ptr @malloc
; CHECK: call void @free(ptr %first)
; CHECK: %old = phi ptr [ %new.peel,
; REUSED-LABEL: define void @foreign_box(
; REUSED: {{^}}loop:
; REUSED-NOT: @malloc
; REUSED: ret void
define void @foreign_box(ptr %first) {
entry:
  br label %loop
loop:
  %old = phi ptr [ %first, %entry ], [ %new, %loop ]
  %value = load i64, ptr %old
  %doubled = shl i64 %value, 1
  %new = call ptr @malloc(i64 8)
  store i64 %doubled, ptr %new
  call void @free(ptr %old)
  %more = icmp ult i64 %doubled, 100
  br i1 %more, label %loop, label %exit
exit:
  %result = load i64, ptr %new
  call void @show(i64 %result)
  call void @free(ptr %new)
  ret void
}

; CHECK-LABEL: define void @refused_owns_its_box_already(
; CHECK-NOT: %new.peel
define void @refused_owns_its_box_already() {
entry:
  %first = call ptr @malloc(i64 8)
  store i64 3, ptr %first
  br label %loop
loop:
  %old = phi ptr [ %first, %entry ], [ %new, %loop ]
  %value = load i64, ptr %old
  %doubled = shl i64 %value, 1
  %new = call ptr @malloc(i64 8)
  store i64 %doubled, ptr %new
  call void @free(ptr %old)
  %more = icmp ult i64 %doubled, 100
  br i1 %more, label %loop, label %exit
exit:
  %result = load i64, ptr %new
  call void @show(i64 %result)
  call void @free(ptr %new)
  ret void
}

; CHECK-LABEL: define void @refused_size_is_not_constant(
; CHECK-NOT: %new.peel
define void @refused_size_is_not_constant(ptr %first, i64 %size) {
entry:
  br label %loop
loop:
  %old = phi ptr [ %first, %entry ], [ %new, %loop ]
  %value = load i64, ptr %old
  %doubled = shl i64 %value, 1
  %new = call ptr @malloc(i64 %size)
  store i64 %doubled, ptr %new
  call void @free(ptr %old)
  %more = icmp ult i64 %doubled, 100
  br i1 %more, label %loop, label %exit
exit:
  %result = load i64, ptr %new
  call void @show(i64 %result)
  call void @free(ptr %new)
  ret void
}

; CHECK-LABEL: define void @refused_box_escapes(
; CHECK-NOT: %new.peel
define void @refused_box_escapes(ptr %first, ptr %latest) {
entry:
  br label %loop
loop:
  %old = phi ptr [ %first, %entry ], [ %new, %loop ]
  %value = load i64, ptr %old
  %doubled = shl i64 %value, 1
  %new = call ptr @malloc(i64 8)
  store i64 %doubled, ptr %new
  store ptr %new, ptr %latest
  call void @free(ptr %old)
  %more = icmp ult i64 %doubled, 100
  br i1 %more, label %loop, label %exit
exit:
  %result = load i64, ptr %new
  call void @show(i64 %result)
  call void @free(ptr %new)
  ret void
}

define i32 @main() {
  %small = call ptr @malloc(i64 64)
  store i64 3, ptr %small
  call void @foreign_box(ptr %small)
  ; This one leaves the loop in the peeled iteration.
  %large = call ptr @malloc(i64 64)
  store i64 500, ptr %large
  call void @foreign_box(ptr %large)
  ret i32 0
}
