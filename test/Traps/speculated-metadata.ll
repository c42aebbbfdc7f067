; What a conditional load promises about its value and alignment holds only when it runs.
; RUN: %opt -passes=froe -froe-force -S %s | FileCheck %s

; CHECK-LABEL: @sometimes(
; CHECK: load i32, ptr %value, align 1{{$}}
; CHECK: .steady:
define void @sometimes(ptr %out, ptr dereferenceable(4) %value, i64 %n) nofree nosync {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %out, i64 %i
  %old = load i32, ptr %at
  %wanted = icmp sgt i32 %old, 9
  br i1 %wanted, label %copy, label %latch
copy:
  %new = load i32, ptr %value, align 16, !noundef !0, !range !1, !tbaa !2
  store i32 %new, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

!0 = !{}
!1 = !{i32 0, i32 10}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"root"}
