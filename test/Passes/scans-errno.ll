; The test of `errno` passes at the entry, yet the root may make it fail before `b` is read.
;
; REQUIRES: x86_64
; Older versions have no name for `errno`.
; RUN: sed '%if llvm-before-21 %{s/errnomem: //%}' %s | %opt -passes=froe-scans -froe-force -S | FileCheck %s

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare float @sqrtf(float) nounwind willreturn nofree memory(errnomem: write)
declare void @release() nounwind willreturn

; CHECK-LABEL: define void @refused_read_after_errno(
; CHECK-NOT: froe
define void @refused_read_after_errno(ptr %a, ptr %b, ptr %errno) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %p
  %root = call float @sqrtf(float %x)
  %error = load i32, ptr %errno
  %failed = icmp ne i32 %error, 0
  br i1 %failed, label %exit, label %other
other:
  %q = getelementptr inbounds float, ptr %b, i64 %i
  %y = load float, ptr %q
  %rare = fcmp ogt float %y, %root
  br i1 %rare, label %event, label %latch
event:
  call void @release()
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  br label %loop
exit:
  ret void
}
