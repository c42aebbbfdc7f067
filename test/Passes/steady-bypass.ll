; A bypass loads a loop's bound early only if the first iteration is sure to load it.
;
; RUN: %opt -passes=froe-steady -froe-force -S %s | FileCheck %s

; For the sake of their registers, the copy counts as the likelier side, and a steady loop as long.
; CHECK-LABEL: define void @bound_at_latch(
; CHECK: load i64, ptr %bound
; CHECK: br i1 {{.*}}, label %froe.short, !prof ![[ODDS:[0-9]+]]
; CHECK: loop.short:
define void @bound_at_latch(ptr %p, ptr %bound) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %address = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %address
  %is_zero = icmp eq i8 %byte, 0
  br i1 %is_zero, label %fill, label %latch
fill:
  store i8 1, ptr %address
  br label %latch
latch:
  %next = add i64 %i, 1
  %n = load i64, ptr %bound
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @exit_before_bound(
; CHECK-NOT: .short
; CHECK: loop.steady:
; CHECK: br i1 {{.*}}, label %loop.steady, !prof ![[LONG:[0-9]+]]
; CHECK-NOT: .short
define void @exit_before_bound(ptr %p, ptr %bound) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %address = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %address
  %is_zero = icmp eq i8 %byte, 0
  br i1 %is_zero, label %exit, label %latch
latch:
  store i8 1, ptr %address
  %next = add i64 %i, 1
  %n = load i64, ptr %bound
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Only the row is bypassed, since no row may be wanted.
; CHECK-LABEL: define void @bound_in_branch(
; CHECK-NOT: rows.short
; CHECK: loop.short:
; CHECK-NOT: rows.short
define void @bound_in_branch(ptr %p, ptr %bound, ptr %wanted, i64 %height) {
entry:
  br label %rows
rows:
  %y = phi i64 [ 0, %entry ], [ %below, %done ]
  %flag = getelementptr i8, ptr %wanted, i64 %y
  %want = load i8, ptr %flag
  %skip = icmp eq i8 %want, 0
  br i1 %skip, label %done, label %loop
loop:
  %i = phi i64 [ 0, %rows ], [ %next, %loop ]
  %n = load i64, ptr %bound
  %address = getelementptr i8, ptr %p, i64 %i
  store i8 1, ptr %address
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  %below = add i64 %y, 1
  %again = icmp slt i64 %below, %height
  br i1 %again, label %rows, label %exit
exit:
  ret void
}

; CHECK-DAG: ![[ODDS]] = !{!"branch_weights", i32 1, i32 30}
; CHECK-DAG: ![[LONG]] = !{!"branch_weights", i32 1, i32 {{[0-9]+}}}
