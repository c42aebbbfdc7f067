; A condition in a short inner loop is decided for all of its iterations at once.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare i8 @data()

; CHECK-LABEL: Function @three_taps:
; CHECK: Plan for loop %loop
; CHECK: extent k.taps <= 2
; CHECK: window {{.*}}k.taps
; CHECK: branch %taps -> %read
define void @three_taps(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %taps
taps:
  %tap = phi i64 [ 0, %loop ], [ %tap.next, %skip ]
  %index = add i64 %i, %tap
  %inside = icmp ult i64 %index, %n
  br i1 %inside, label %read, label %skip
read:
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  br label %skip
skip:
  %tap.next = add i64 %tap, 1
  %again = icmp ult i64 %tap.next, 3
  br i1 %again, label %taps, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @run_time_taps:
; CHECK: Plan for loop %loop
; CHECK: extent k.taps <= {{.*}}%count
; CHECK: branch %taps -> %read
define void @run_time_taps(ptr %p, i64 "values"="5" %count, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %width = and i64 %count, 7
  br label %taps
taps:
  %tap = phi i64 [ 0, %loop ], [ %tap.next, %skip ]
  %index = add i64 %i, %tap
  %inside = icmp ult i64 %index, %n
  br i1 %inside, label %read, label %skip
read:
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  br label %skip
skip:
  %tap.next = add i64 %tap, 1
  %again = icmp ult i64 %tap.next, %width
  br i1 %again, label %taps, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @refused_bound_depends_on_data:
; CHECK-NOT: Plan for loop %loop
define void @refused_bound_depends_on_data(ptr %p, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %count = call i8 @data()
  %few = and i8 %count, 3
  %width = zext i8 %few to i64
  br label %taps
taps:
  %tap = phi i64 [ 0, %loop ], [ %tap.next, %skip ]
  %index = add i64 %i, %tap
  %inside = icmp ult i64 %index, %n
  br i1 %inside, label %read, label %skip
read:
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  br label %skip
skip:
  %tap.next = add i64 %tap, 1
  %again = icmp ult i64 %tap.next, %width
  br i1 %again, label %taps, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @refused_inner_loop_breaks:
; CHECK-NOT: Plan for loop %loop
define void @refused_inner_loop_breaks(ptr %p, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %taps
taps:
  %tap = phi i64 [ 0, %loop ], [ %tap.next, %skip ]
  %index = add i64 %i, %tap
  %inside = icmp ult i64 %index, %n
  br i1 %inside, label %read, label %latch
read:
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  br label %skip
skip:
  %tap.next = add i64 %tap, 1
  %again = icmp ult i64 %tap.next, 3
  br i1 %again, label %taps, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
