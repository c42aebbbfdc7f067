; A plan groups neighbouring accesses, and knows the dependences within a group.
; The check in each loop is there to give it a plan.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare void @cold(i64) cold

; CHECK-LABEL: Function @stencil:
; CHECK: access {{.*}}%in{{.*}}: sequential, bytes 0 to 2{{$}}
; CHECK-NEXT: access {{.*}}%out{{.*}}: strided, bytes 0 to 0, written
; CHECK-NOT: distance
define void @stencil(ptr %out, ptr %in, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %from = getelementptr i8, ptr %in, i64 %i
  %left = load i8, ptr %from
  %from.right = getelementptr i8, ptr %from, i64 2
  %right = load i8, ptr %from.right
  %sum = add i8 %left, %right
  %to = getelementptr [4 x i8], ptr %out, i64 %i
  store i8 %sum, ptr %to
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @lookup:
; CHECK: access {{.*}}%indices{{.*}}: sequential
; CHECK-NEXT: access {{.*}}%p{{.*}}: random
define void @lookup(ptr %p, ptr %indices, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %from = getelementptr i8, ptr %indices, i64 %i
  %narrow = load i8, ptr %from
  %index = sext i8 %narrow to i64
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @load_before_store:
; CHECK: dependence %byte -> store in %body at distance 3
; CHECK-NOT: distance
define void @load_before_store(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %here = getelementptr i8, ptr %p, i64 %i
  %ahead = getelementptr i8, ptr %here, i64 3
  %byte = load i8, ptr %ahead
  store i8 %byte, ptr %here
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @no_dependence_between_even_and_odd:
; CHECK: access {{.*}}, bytes 0 to 3, written
; CHECK-NOT: distance
define void @no_dependence_between_even_and_odd(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %even = getelementptr i16, ptr %p, i64 %i
  %odd = getelementptr i8, ptr %even, i64 3
  %byte = load i8, ptr %odd
  store i8 %byte, ptr %even
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}
