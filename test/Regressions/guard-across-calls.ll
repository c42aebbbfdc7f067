; A fact about memory ends at a call that may hand it to another thread.
;
; RUN: %opt -passes=froe -S %s | FileCheck %s

declare void @unlock(ptr) memory(argmem: readwrite) nounwind
declare void @count(ptr) memory(argmem: readwrite) nounwind nosync
declare void @even()
@tag = global i32 0
@lock = global i32 0

; CHECK-LABEL: @synchronizes(
; CHECK: call void @even
define void @synchronizes() {
  %before = load i32, ptr @tag
  %was = trunc i32 %before to i1
  br i1 %was, label %again, label %exit
again:
  call void @unlock(ptr @lock)
  %after = load i32, ptr @tag
  %is = trunc i32 %after to i1
  br i1 %is, label %exit, label %changed
changed:
  call void @even()
  ret void
exit:
  ret void
}

; CHECK-LABEL: @does_not(
; CHECK-NOT: call void @even
define void @does_not() {
  %before = load i32, ptr @tag
  %was = trunc i32 %before to i1
  br i1 %was, label %again, label %exit
again:
  call void @count(ptr @lock)
  %after = load i32, ptr @tag
  %is = trunc i32 %after to i1
  br i1 %is, label %exit, label %changed
changed:
  call void @even()
  ret void
exit:
  ret void
}
