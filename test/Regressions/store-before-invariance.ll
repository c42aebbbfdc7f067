; Between invariant.start and invariant.end the cell must not change, so its store stays before them.
;
; RUN: %opt -passes=froe -froe-force -S %s | FileCheck %s
; CHECK-NOT: froe.write
; CHECK: store i32 {{.*}}, ptr %cell
; CHECK-NEXT: call ptr @llvm.invariant.start
; CHECK-NOT: froe.write

define void @f(ptr %cell, ptr %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %out, i64 %i
  %byte = load i8, ptr %at
  %wide = zext i8 %byte to i32
  store i32 %wide, ptr %cell
  %frozen = call ptr @llvm.invariant.start.p0(i64 4, ptr %cell)
  %stop = icmp eq i8 %byte, 0
  br i1 %stop, label %exit, label %latch
latch:
  call void @llvm.invariant.end.p0(ptr %frozen, i64 4, ptr %cell)
  store i8 1, ptr %at
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
