; The vector that is stored has a poison lane. Kept in an i64, it would poison the other lane too.
;
; RUN: %opt -passes=froe -froe-force -S %s | FileCheck %s --implicit-check-not=bitcast
; CHECK: store <2 x i32>

define i32 @f(ptr %cell, ptr %out, i64 %n, i32 %x) {
entry:
  %half = insertelement <2 x i32> poison, i32 %x, i64 0
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %out, i64 %i
  %byte = load i8, ptr %at
  %whole = icmp eq i8 %byte, 0
  br i1 %whole, label %scalar, label %vector
scalar:
  store i64 %i, ptr %cell
  br label %latch
vector:
  store <2 x i32> %half, ptr %cell
  store i8 1, ptr %at
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %low = load i32, ptr %cell
  ret i32 %low
}
