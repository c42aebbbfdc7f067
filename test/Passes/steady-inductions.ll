; A value that one iteration hands to the next may be affine once conditions are decided.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare void @cold(i64) cold

; CHECK-LABEL: Function @ring_cursor:
; CHECK: select %at.next -> %ahead
; CHECK: replace %at = k.loop + %at
; CHECK: access {{.*}}: sequential
define void @ring_cursor(ptr %p, i64 "values"="24" %size, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = phi i64 [ 0, %entry ], [ %at.next, %loop ]
  %address = getelementptr i8, ptr %p, i64 %at
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %ahead = add i64 %at, 1
  %wraps = icmp eq i64 %ahead, %size
  %at.next = select i1 %wraps, i64 0, i64 %ahead
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The entry tests that %before is already one behind.
; CHECK-LABEL: Function @trailing_index:
; CHECK: window i64 %i + -1*%before in [1,2)
; CHECK: replace %before = k.loop + %i + -1
define void @trailing_index(ptr %p, i64 "values"="24" %first, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %before = phi i64 [ %first, %entry ], [ %i, %loop ]
  %address = getelementptr i8, ptr %p, i64 %before
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @trailing_pointer:
; CHECK: replace %before =
; CHECK: access {{.*}}: sequential
define void @trailing_pointer(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %before = phi ptr [ %p, %entry ], [ %here, %loop ]
  %byte = load i8, ptr %before
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %here = getelementptr i8, ptr %p, i64 %i
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @refused_step_depends_on_data:
; CHECK: branch %loop -> %body
; CHECK-NOT: replace %at =
; CHECK: access {{.*}}: random
define void @refused_step_depends_on_data(ptr %p, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %at = phi i64 [ 0, %entry ], [ %at.next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %address = getelementptr i8, ptr %p, i64 %at
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %at.next = add i64 %at, %value
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; %other may have the address of p[-1] without being allowed to reach p.
; CHECK-LABEL: Function @refused_pointer_from_another_object:
; CHECK: branch %loop -> %body
; CHECK-NOT: replace %before =
define void @refused_pointer_from_another_object(ptr %p, ptr %other, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %before = phi ptr [ %other, %entry ], [ %here, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %byte = load i8, ptr %before
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %here = getelementptr i8, ptr %p, i64 %i
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}
