; A vector that is the same in every iteration is not a vector of lanes.
;
; RUN: %opt -passes=froe-lanes -froe-force -S %s | FileCheck %s
; CHECK: froe.group
; CHECK: %r = phi <2 x float>

define <2 x float> @f(ptr noalias %out, i64 %n, i64 %size, <2 x float> %good, <2 x float> %bad) {
entry:
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  %fits = icmp ult i64 %j, %size
  br i1 %fits, label %body, label %exit
body:
  %start = uitofp i64 %j to float
  br label %inner
inner:
  %k = phi i64 [ 0, %body ], [ %k.next, %inner ]
  %s = phi float [ %start, %body ], [ %s.next, %inner ]
  %s.next = fmul float %s, %start
  %k.next = add i64 %k, 1
  %more = icmp ne i64 %k.next, 100
  br i1 %more, label %inner, label %latch
latch:
  %at = getelementptr float, ptr %out, i64 %j
  store float %s.next, ptr %at
  %j.next = add i64 %j, 1
  %again = icmp ne i64 %j.next, %n
  br i1 %again, label %outer, label %exit
exit:
  %r = phi <2 x float> [ %bad, %outer ], [ %good, %latch ]
  ret <2 x float> %r
}
