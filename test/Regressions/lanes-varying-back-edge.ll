; All lanes leave the inner loop at once, but they come to its latch by different ways.
;
; RUN: compare-loops -min-entered=0 %s

define void @f(ptr align 4 %out, ptr align 4 %x, i64 "values"="11" %n, i64 "values"="5" %count) "lanes" {
entry:
  %some = icmp sgt i64 %n, 0
  br i1 %some, label %outer, label %exit
outer:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  %at = getelementptr float, ptr %x, i64 %j
  %own = load float, ptr %at
  br label %inner
inner:
  %k = phi i64 [ 0, %outer ], [ %k.next, %step ]
  %sum = phi float [ 0.0, %outer ], [ %sum.next, %step ]
  %odd = trunc i64 %k to i1
  br i1 %odd, label %test, label %even
test:
  %done = icmp sge i64 %k, %count
  br i1 %done, label %latch, label %step
even:
  %small = fcmp olt float %sum, %own
  br i1 %small, label %add, label %step
add:
  %more = fadd float %sum, 1.0
  br label %step
step:
  %sum.next = phi float [ %sum, %test ], [ %sum, %even ], [ %more, %add ]
  %k.next = add i64 %k, 1
  br label %inner, !llvm.loop !0
latch:
  %to = getelementptr float, ptr %out, i64 %j
  store float %sum, ptr %to
  %j.next = add i64 %j, 1
  %again = icmp ne i64 %j.next, %n
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
