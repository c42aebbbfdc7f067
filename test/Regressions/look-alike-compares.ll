; A compare once took over the no-wrap flags of another with the same operands, or those that an
; earlier walk had assumed of its counter, and so got no window against wraparound.
;
; RUN: compare-loops -min-entered=100 %s

declare void @emit(i64) nounwind willreturn memory(inaccessiblemem: readwrite)

define void @wrapping_counter(i8 %start, i8 %bound) {
entry:
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %k.next, %loop ]
  %i = phi i8 [ %start, %entry ], [ %i.next, %loop ]
  %below = icmp slt i8 %i, %bound
  %picked = select i1 %below, i64 %k, i64 -1
  call void @emit(i64 %picked)
  %i.next = add i8 %i, -1
  %k.next = add i64 %k, 1
  %again = icmp ult i64 %k.next, 12
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @flag_on_one_twin(i8 %start, i8 %bound) {
entry:
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %k.next, %loop ]
  %i = phi i8 [ %start, %entry ], [ %i.next, %loop ]
  %exact = add nsw i8 %i, -9
  %exact.below = icmp slt i8 %exact, %bound
  %unused = select i1 %exact.below, i8 %exact, i8 0
  %wrapping = add i8 %i, -9
  %below = icmp slt i8 %wrapping, %bound
  %picked = select i1 %below, i64 %k, i64 -1
  call void @emit(i64 %picked)
  %i.next = add nsw i8 %i, -1
  %k.next = add i64 %k, 1
  %again = icmp ult i64 %k.next, 12
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
