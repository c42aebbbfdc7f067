; The iterations of an outer loop run as the lanes of vectors, ahead of the original loop.
;
; RUN: %opt -passes=froe-lanes -S %s -o %t.ll && FileCheck %s < %t.ll
; RUN: %same-output
; RUN: %opt -passes=froe-lanes -froe-lanes=false -S %s | not grep froe.group

target triple = "x86_64-unknown-linux-gnu"

; A wide access keeps the alignment of one element, and nothing that was said of its value. The scope
; that each iteration declares says nothing of other lanes.
; CHECK-LABEL: define void @filter(
; CHECK: {{^}}froe.inner:
; CHECK: %[[SUMS:.*]] = phi <[[#WIDTH:]] x float>
; CHECK: load <[[#WIDTH]] x i16>, ptr %{{[0-9]+}}, align 2, !noalias ![[#]]{{$}}
; CHECK: call <[[#WIDTH]] x float> @llvm.fmuladd.{{.*}} %[[SUMS]])
; CHECK: br i1 {{.*}} !llvm.loop ![[INNER:[0-9]+]]
; CHECK: store <[[#WIDTH]] x float> {{.*}}, align 4, !alias.scope ![[#]]{{$}}
; CHECK: {{^}}outer:
define void @filter(ptr %out, ptr %in, i64 %n, i64 %count) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %inner
inner:
  %k = phi i64 [ 0, %outer ], [ %k.next, %inner ]
  %sum = phi float [ 0.0, %outer ], [ %sum.next, %inner ]
  %index = add i64 %i, %k
  %from = getelementptr i16, ptr %in, i64 %index
  %sample = load i16, ptr %from, align 2, !range !0, !noundef !1, !alias.scope !2
  %real = sitofp i16 %sample to float
  %sum.next = call float @llvm.fmuladd(float %real, float 0x3FD3333340000000, float %sum)
  %k.next = add i64 %k, 1
  %more = icmp ult i64 %k.next, %count
  br i1 %more, label %inner, label %latch
latch:
  %to = getelementptr float, ptr %out, i64 %i
  store float %sum.next, ptr %to, align 4, !noalias !2
  %i.next = add i64 %i, 1
  %again = icmp ult i64 %i.next, %n
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

; Each lane loads 16 bytes of its row at a time, no more aligned than an element. The total of the
; sums is added up lane by lane.
; CHECK-LABEL: define float @rows(
; CHECK: {{^}}froe.inner:
; CHECK-COUNT-4: load <4 x float>, ptr %{{[0-9]+}}, align 4
; CHECK: shufflevector
; CHECK-NOT: @llvm.vector.reduce
; CHECK: {{^}}outer:
define float @rows(ptr %in, i64 %n, i64 %count) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %total = phi float [ 0.0, %entry ], [ %total.next, %latch ]
  %start = mul i64 %i, %count
  br label %inner
inner:
  %k = phi i64 [ 0, %outer ], [ %k.next, %inner ]
  %sum = phi float [ 0.0, %outer ], [ %sum.next, %inner ]
  %index = add i64 %start, %k
  %from = getelementptr float, ptr %in, i64 %index
  %x = load float, ptr %from, align 4
  %share = fdiv float %x, 7.0
  %sum.next = fadd float %sum, %share
  %k.next = add i64 %k, 1
  %more = icmp ult i64 %k.next, %count
  br i1 %more, label %inner, label %latch
latch:
  %total.next = fadd float %total, %sum.next
  %i.next = add i64 %i, 1
  %again = icmp ult i64 %i.next, %n
  br i1 %again, label %outer, label %exit
exit:
  ret float %total.next
}

@samples = global [80 x i16] zeroinitializer
@sums = global [70 x float] zeroinitializer
declare void @show(i64)

define i32 @main() {
entry:
  br label %loop
loop:
  %n = phi i64 [ 1, %entry ], [ %n.next, %loop ]
  %at = getelementptr i16, ptr @samples, i64 %n
  %sample = trunc i64 %n to i16
  store i16 %sample, ptr %at
  call void @filter(ptr @sums, ptr @samples, i64 %n, i64 5)
  %total = call float @rows(ptr @sums, i64 11, i64 6)
  %bits = bitcast float %total to i32
  %wide = zext i32 %bits to i64
  call void @show(i64 %wide)
  %n.next = add i64 %n, 1
  %more = icmp ult i64 %n, 70
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}

; LLVM must not unroll the inner loop around the lanes.
; CHECK: ![[INNER]] = distinct !{![[INNER]], ![[#]], ![[#]], ![[UNROLL:[0-9]+]]}
; CHECK: ![[UNROLL]] = !{!"llvm.loop.unroll.runtime.disable"}

!0 = !{i16 0, i16 100}
!1 = !{}
!2 = !{!3}
!3 = distinct !{!3, !4}
!4 = distinct !{!4}
