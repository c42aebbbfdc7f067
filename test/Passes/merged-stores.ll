; A store that several arms share, each for a cell of its own, goes back into the arms.
;
; RUN: %opt -passes=froe-merged-stores -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare void @show(i64)
@values = global [6 x i64] [i64 5, i64 -3, i64 9, i64 0, i64 -7, i64 12]

; CHECK-LABEL: define void @range(
; CHECK-DAG: store i64 %v, ptr %low
; CHECK-DAG: store i64 %i, ptr %high
; CHECK-NOT: store i64
define void @range(ptr %low, ptr %high, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %element = getelementptr i64, ptr @values, i64 %i
  %v = load i64, ptr %element
  %least = load i64, ptr %low
  %is_less = icmp slt i64 %v, %least
  br i1 %is_less, label %join, label %else
else:
  %most = load i64, ptr %high
  %is_more = icmp sgt i64 %v, %most
  br i1 %is_more, label %join, label %latch
join:
  %at = phi ptr [ %low, %loop ], [ %high, %else ]
  %stored = phi i64 [ %v, %loop ], [ %i, %else ]
  store i64 %stored, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: define void @refused_moving_address(
; CHECK: i64 %stored, ptr %at
define void @refused_moving_address(ptr %low, ptr %high, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %element = getelementptr i64, ptr @values, i64 %i
  %v = load i64, ptr %element
  %least = load i64, ptr %low
  %is_less = icmp slt i64 %v, %least
  br i1 %is_less, label %join, label %else
else:
  %most = load i64, ptr %high
  %is_more = icmp sgt i64 %v, %most
  br i1 %is_more, label %join, label %latch
join:
  %at = phi ptr [ %low, %loop ], [ %element, %else ]
  %stored = phi i64 [ %v, %loop ], [ %i, %else ]
  store i64 %stored, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: define void @refused_call_between(
; CHECK: i64 %stored, ptr %at
define void @refused_call_between(ptr %low, ptr %high, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %element = getelementptr i64, ptr @values, i64 %i
  %v = load i64, ptr %element
  %least = load i64, ptr %low
  %is_less = icmp slt i64 %v, %least
  br i1 %is_less, label %join, label %else
else:
  %most = load i64, ptr %high
  %is_more = icmp sgt i64 %v, %most
  br i1 %is_more, label %join, label %latch
join:
  %at = phi ptr [ %low, %loop ], [ %high, %else ]
  %stored = phi i64 [ %v, %loop ], [ %i, %else ]
  call void @show(i64 %v)
  store i64 %stored, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: define void @refused_volatile(
; CHECK: i64 %stored, ptr %at
define void @refused_volatile(ptr %low, ptr %high, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %element = getelementptr i64, ptr @values, i64 %i
  %v = load i64, ptr %element
  %least = load i64, ptr %low
  %is_less = icmp slt i64 %v, %least
  br i1 %is_less, label %join, label %else
else:
  %most = load i64, ptr %high
  %is_more = icmp sgt i64 %v, %most
  br i1 %is_more, label %join, label %latch
join:
  %at = phi ptr [ %low, %loop ], [ %high, %else ]
  %stored = phi i64 [ %v, %loop ], [ %i, %else ]
  store volatile i64 %stored, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @try(ptr %function) {
  %low = alloca i64
  %high = alloca i64
  store i64 0, ptr %low
  store i64 0, ptr %high
  call void %function(ptr %low, ptr %high, i64 6)
  %least = load i64, ptr %low
  call void @show(i64 %least)
  %most = load i64, ptr %high
  call void @show(i64 %most)
  ret void
}

define i32 @main() {
  call void @try(ptr @range)
  call void @try(ptr @refused_moving_address)
  call void @try(ptr @refused_call_between)
  call void @try(ptr @refused_volatile)
  ret i32 0
}
