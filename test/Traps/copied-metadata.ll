; Two copies that shared an alias scope would claim that their accesses are
; apart. Each also needs its own loop identity, and keeps hints and weights.
; RUN: %opt -passes=froe -froe-force -S %s | FileCheck %s

; CHECK: call void @llvm.experimental.noalias.scope.decl(metadata ![[FIRST:[0-9]+]])
; CHECK: load {{.*}} !noalias ![[FIRST]]{{$}}
; CHECK: br i1 {{.*}} !prof
; CHECK: store {{.*}} !alias.scope ![[FIRST]]{{$}}
; CHECK: br i1 {{.*}} !llvm.loop ![[STEADY:[0-9]+]]
; CHECK: call void @llvm.experimental.noalias.scope.decl(
; CHECK-NOT: ![[FIRST]]{{\)?$}}
; CHECK: br i1 {{.*}} !llvm.loop
; CHECK-NOT: ![[STEADY]]{{$}}
; CHECK: ![[STEADY]] = distinct !{![[STEADY]], ![[HINT:[0-9]+]]
; CHECK: ![[HINT]] = !{!"llvm.loop.unroll.disable"}
define void @copy(ptr %to, ptr %from, i64 %size, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %within = icmp ult i64 %i, %size
  br i1 %within, label %body, label %exit
body:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %source = getelementptr i32, ptr %from, i64 %i
  %item = load i32, ptr %source, !noalias !0
  %positive = icmp sgt i32 %item, 0
  br i1 %positive, label %store, label %latch, !prof !3
store:
  %target = getelementptr i32, ptr %to, i64 %i
  store i32 %item, ptr %target, !alias.scope !0
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !4
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = !{!"branch_weights", i32 7, i32 3}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.unroll.disable"}
