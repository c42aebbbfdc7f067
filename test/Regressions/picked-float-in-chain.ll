; The first value of a chain was once computed by copying a select that the plan had decided,
; whose condition does not exist before the loop.
;
; RUN: %opt -passes=froe -froe-force -S %s | FileCheck %s

; CHECK: froe.carried{{.*}} = phi float
define void @smooth(ptr noalias %out, ptr noalias %in, i64 %n, i64 %odd, float %weight, float %other) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi float [ 0.0, %entry ], [ %sum, %loop ]
  %next = add nuw nsw i64 %i, 1
  %usual = icmp ne i64 %i, %odd
  %w = select i1 %usual, float %weight, float %other
  %here = getelementptr inbounds float, ptr %in, i64 %i
  %there = getelementptr inbounds float, ptr %in, i64 %next
  %a = load float, ptr %here
  %b = load float, ptr %there
  %aw = fmul float %a, %w
  %bw = fmul float %b, %w
  %change = fsub float %aw, %bw
  %sum = fadd float %total, %change
  %target = getelementptr inbounds float, ptr %out, i64 %i
  store float %sum, ptr %target
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
