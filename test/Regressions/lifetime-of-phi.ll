; After a side exit, a phi would join the allocas of two copies, and a lifetime marker cannot name a phi.
;
; RUN: %opt -passes=froe -pass-remarks-missed=froe -disable-output %s 2>&1 | FileCheck %s
; CHECK: the loop holds code that may not be copied

declare void @slow(ptr) cold

define void @f(ptr %x, i64 %n, i64 %period) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %a = alloca i64
  call void @llvm.lifetime.start.p0(i64 8, ptr %a)
  %at = urem i64 %i, %period
  %p = getelementptr i64, ptr %x, i64 %at
  %v = load i64, ptr %p
  store i64 %v, ptr %a
  %odd = trunc i64 %v to i1
  br i1 %odd, label %latch, label %rare
rare:
  call void @slow(ptr %a)
  br label %latch
latch:
  %r = load i64, ptr %a
  store i64 %r, ptr %p
  call void @llvm.lifetime.end.p0(i64 8, ptr %a)
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
