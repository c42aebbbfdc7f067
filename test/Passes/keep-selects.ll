; The integer selects of a marked loop become unpredictable, minima and maxima among them.
;
; RUN: %opt -passes=froe-keep-selects -mtriple=x86_64-linux -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output
; RUN: %opt -passes=froe-keep-selects -mtriple=aarch64-linux -S %s | not grep unpredictable

declare void @show(i64)

; CHECK-LABEL: @peaks(
; CHECK: icmp sgt i32
; CHECK: select {{.*}} !unpredictable
; CHECK: icmp ult i32
; CHECK: select {{.*}} !unpredictable
; CHECK-NEXT: call i32 asm "", "=r,0"
; CHECK: %either = select {{.*}} !unpredictable
; CHECK: %weighed = select {{.*}} !prof !{{[0-9]+$}}
define void @peaks() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %x = mul i8 %i, 37
  %most = call i8 @llvm.smax.i8(i8 %x, i8 %i)
  %least = call i8 @llvm.umin.i8(i8 %x, i8 %i)
  %odd = trunc i8 %i to i1
  %either = select i1 %odd, i8 %most, i8 %least
  %weighed = select i1 %odd, i8 %least, i8 %most, !prof !2
  %wide = zext i8 %either to i64
  %other = zext i8 %weighed to i64
  call void @show(i64 %wide)
  call void @show(i64 %other)
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, 0
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @unmarked(
; CHECK: call i8 @llvm.smax
define i8 @unmarked(i8 %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %most = call i8 @llvm.smax.i8(i8 %x, i8 %i)
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, 0
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %most
}

define i32 @main() {
  call void @peaks()
  ret i32 0
}

!0 = distinct !{!0, !1}
!1 = !{!"froe.keep-selects"}
!2 = !{!"branch_weights", i32 1, i32 2000}
