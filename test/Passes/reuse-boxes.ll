; A loop that allocates a box and frees the last one builds the new box in the old one.
;
; RUN: %opt -passes=froe-reuse-boxes -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare void @free(ptr allocptr nocapture) allockind("free") "alloc-family"="malloc"
declare void @show(i64)

; CHECK-LABEL: define void @own_box(
; CHECK: loop:
; CHECK-NOT: @malloc
; CHECK: store i64 %doubled, ptr %froe.box
; CHECK-NEXT: call void @llvm.memcpy{{.*}} %old, {{.*}} %froe.box, i64 8,
; CHECK-NOT: @free
; CHECK: exit:
; CHECK: call void @free(ptr %old)
define void @own_box() {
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

; CHECK-LABEL: define void @refused_first_box_is_foreign(
; CHECK: %new = call ptr @malloc
; CHECK: call void @free(ptr %old)
define void @refused_first_box_is_foreign(ptr %first) {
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

; CHECK-LABEL: define void @refused_sizes_differ(
; CHECK: %new = call ptr @malloc
; CHECK: call void @free(ptr %old)
define void @refused_sizes_differ() {
entry:
  %first = call ptr @malloc(i64 8)
  store i64 3, ptr %first
  br label %loop
loop:
  %old = phi ptr [ %first, %entry ], [ %new, %loop ]
  %value = load i64, ptr %old
  %doubled = shl i64 %value, 1
  %new = call ptr @malloc(i64 16)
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

; CHECK-LABEL: define void @refused_address_is_seen(
; CHECK: %new = call ptr @malloc
; CHECK: call void @free(ptr %old)
define void @refused_address_is_seen() {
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
  %same = icmp eq ptr %old, %new
  %seen = zext i1 %same to i64
  call void @show(i64 %seen)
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
  call void @own_box()
  call void @refused_sizes_differ()
  call void @refused_address_is_seen()
  ret i32 0
}
