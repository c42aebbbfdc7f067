; A token that is used after the loop cannot pass through a phi, so it cannot have two definitions.
; RUN: %opt -passes=froe -froe-force -pass-remarks-missed=froe -S %s 2>&1 | FileCheck %s
; CHECK: loop left alone: the loop holds code that may not be copied
; CHECK-NOT: froe.piece

declare void @work()

define i32 @leaks_token(ptr %out, i64 %m, i64 %n) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %early = icmp slt i64 %i, %m
  br i1 %early, label %mark, label %latch
mark:
  store i64 %i, ptr %out
  br label %latch
latch:
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(i32 ()) @work, i32 0, i32 0, i32 0, i32 0)
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %result = call i32 @llvm.experimental.gc.result.i32(token %token)
  ret i32 %result
}
