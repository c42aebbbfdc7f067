; The entry decides the branch from %pos. A second evaluation in the steady loop might be fused when
; the first was not, and store a negative value on the path for the others.
;
; RUN: %opt -passes=froe-steady -froe-force -S %s | FileCheck %s
; CHECK: call double @llvm.fmuladd
; CHECK: loop.steady:
; CHECK-NOT: @llvm.fmuladd
; CHECK: br i1

define void @f(ptr %scale, ptr %out, i64 %n, double %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %rate = load double, ptr %scale
  %pos = call double @llvm.fmuladd.f64(double %rate, double 7.0e-01, double %start)
  %negative = fcmp olt double %pos, 0.0
  br i1 %negative, label %exit, label %latch
latch:
  %at = getelementptr double, ptr %out, i64 %i
  store double %pos, ptr %at
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
