; A branch that an earlier condition had decided, and that left the loop, once crashed the rewrite.
;
; RUN: compare-loops -min-entered=100 %s

declare void @emit(i64) nounwind willreturn memory(inaccessiblemem: readwrite)
declare i8 @data() nounwind willreturn memory(inaccessiblemem: readwrite)

define void @decided_exit(i8 %start, i8 %bound) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %start, %entry ], [ %i.next, %latch ]
  %differs = icmp ne i8 %i, %bound
  %picked = select i1 %differs, i8 %i, i8 0
  %wide = zext i8 %picked to i64
  call void @emit(i64 %wide)
  %byte = call i8 @data()
  %rare = icmp ult i8 %byte, 40
  br i1 %rare, label %check, label %latch
check:
  br i1 %differs, label %exit, label %latch
latch:
  %i.next = add i8 %i, 1
  br label %loop
exit:
  ret void
}
