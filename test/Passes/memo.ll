; A math call on a byte gets a table, unless another call might change the rounding mode.
;
; RUN: %opt -froe-force -passes=froe-memo -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare void @show(i64)
declare double @llvm.log.f64(double)

; CHECK-LABEL: define double @logs(
; CHECK: %froe.table = alloca
; CHECK: froe.memo.miss:
define double @logs(i64 %n) norecurse {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi double [ 0.0, %entry ], [ %more, %loop ]
  %byte = and i64 %i, 5
  %real = uitofp i64 %byte to double
  %x = fadd double %real, 0.5
  %log = call double @llvm.log.f64(double %x)
  %more = fadd double %sum, %log
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret double %more
}

; CHECK-LABEL: define void @among_calls(
; CHECK-NOT: froe.table
define void @among_calls(i64 %n) norecurse {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %byte = and i64 %i, 5
  %real = uitofp i64 %byte to double
  %log = call double @llvm.log.f64(double %real)
  %bits = bitcast double %log to i64
  call void @show(i64 %bits)
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define i32 @main() {
  %short = call double @logs(i64 3)
  %short.bits = bitcast double %short to i64
  call void @show(i64 %short.bits)
  %long = call double @logs(i64 100)
  %long.bits = bitcast double %long to i64
  call void @show(i64 %long.bits)
  call void @among_calls(i64 20)
  ret i32 0
}
