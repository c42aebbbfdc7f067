; A loop over an inclusive range, in a nest, gets a counter that always steps and a single test.
;
; RUN: %opt -passes=froe-closed-ranges -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare void @show(i64)

; CHECK-LABEL: define void @signed(
; CHECK: %k = phi i8 [ %first, %rows ], [ [[NEXT:%.*]], %loop ]
; CHECK: [[NEXT]] = add nsw i8 %k, 1
; CHECK-NEXT: br i1 %below, label %loop
define void @signed(i8 %first, i8 %last) {
entry:
  br label %rows
rows:
  %row = phi i8 [ 0, %entry ], [ %row.next, %latch ]
  br label %loop
loop:
  %k = phi i8 [ %first, %rows ], [ %next, %loop ]
  %wide = sext i8 %k to i64
  call void @show(i64 %wide)
  %below = icmp slt i8 %k, %last
  %step = zext i1 %below to i8
  %next = add i8 %k, %step
  %within = icmp sle i8 %next, %last
  %more = and i1 %below, %within
  br i1 %more, label %loop, label %latch
latch:
  %row.next = add i8 %row, 1
  %again = icmp ult i8 %row.next, 2
  br i1 %again, label %rows, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @unsigned(
; CHECK: %k = phi i8 [ %first, %rows ], [ [[NEXT:%.*]], %loop ]
; CHECK: [[NEXT]] = add nuw i8 %k, 1
; CHECK-NEXT: br i1 %below, label %loop
define void @unsigned(i8 %first, i8 %last) {
entry:
  br label %rows
rows:
  %row = phi i8 [ 0, %entry ], [ %row.next, %latch ]
  br label %loop
loop:
  %k = phi i8 [ %first, %rows ], [ %next, %loop ]
  %wide = sext i8 %k to i64
  call void @show(i64 %wide)
  %below = icmp ult i8 %k, %last
  %step = zext i1 %below to i8
  %next = add i8 %k, %step
  %within = icmp ule i8 %next, %last
  %more = and i1 %below, %within
  br i1 %more, label %loop, label %latch
latch:
  %row.next = add i8 %row, 1
  %again = icmp ult i8 %row.next, 2
  br i1 %again, label %rows, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @refused_may_start_past_the_end(
; CHECK: br i1 %more, label %loop
define void @refused_may_start_past_the_end(i8 %first, i8 %last) {
entry:
  br label %rows
rows:
  %row = phi i8 [ 0, %entry ], [ %row.next, %latch ]
  br label %loop
loop:
  %k = phi i8 [ %first, %rows ], [ %next, %loop ]
  %wide = sext i8 %k to i64
  call void @show(i64 %wide)
  %below = icmp ne i8 %k, %last
  %step = zext i1 %below to i8
  %next = add i8 %k, %step
  %within = icmp sle i8 %next, %last
  %more = and i1 %below, %within
  br i1 %more, label %loop, label %latch
latch:
  %row.next = add i8 %row, 1
  %again = icmp ult i8 %row.next, 2
  br i1 %again, label %rows, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @refused_second_test_ends_it_sooner(
; CHECK: br i1 %more, label %loop
define void @refused_second_test_ends_it_sooner(i8 %first, i8 %last) {
entry:
  br label %rows
rows:
  %row = phi i8 [ 0, %entry ], [ %row.next, %latch ]
  br label %loop
loop:
  %k = phi i8 [ %first, %rows ], [ %next, %loop ]
  %wide = sext i8 %k to i64
  call void @show(i64 %wide)
  %below = icmp slt i8 %k, %last
  %step = zext i1 %below to i8
  %next = add i8 %k, %step
  %within = icmp slt i8 %next, %last
  %more = and i1 %below, %within
  br i1 %more, label %loop, label %latch
latch:
  %row.next = add i8 %row, 1
  %again = icmp ult i8 %row.next, 2
  br i1 %again, label %rows, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @refused_tests_differ_in_sign(
; CHECK: br i1 %more, label %loop
define void @refused_tests_differ_in_sign(i8 %first, i8 %last) {
entry:
  br label %rows
rows:
  %row = phi i8 [ 0, %entry ], [ %row.next, %latch ]
  br label %loop
loop:
  %k = phi i8 [ %first, %rows ], [ %next, %loop ]
  %wide = sext i8 %k to i64
  call void @show(i64 %wide)
  %below = icmp ult i8 %k, %last
  %step = zext i1 %below to i8
  %next = add i8 %k, %step
  %within = icmp sle i8 %next, %last
  %more = and i1 %below, %within
  br i1 %more, label %loop, label %latch
latch:
  %row.next = add i8 %row, 1
  %again = icmp ult i8 %row.next, 2
  br i1 %again, label %rows, label %exit
exit:
  ret void
}

define i32 @main() {
  call void @signed(i8 -2, i8 2)
  call void @signed(i8 125, i8 127)
  call void @signed(i8 5, i8 2)
  call void @unsigned(i8 253, i8 255)
  call void @refused_may_start_past_the_end(i8 5, i8 2)
  call void @refused_second_test_ends_it_sooner(i8 0, i8 2)
  call void @refused_tests_differ_in_sign(i8 0, i8 -2)
  ret i32 0
}
