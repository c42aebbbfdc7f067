; A compare of affine values goes one way for as long as a window holds.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare void @cold(i64) cold
declare i8 @data()

; CHECK-LABEL: Function @bounds_check:
; CHECK: window i64 k.loop + %i + -1*%size in [-{{[0-9]+}},0)
; CHECK: branch %loop -> %body
define void @bounds_check(i64 "values"="24" %size, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %body, label %fail
body:
  call void @emit(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @overflow_check:
; CHECK: window i64 k.loop + %start + {{.*}} in [-128,128)
; CHECK: branch %loop -> %body
define void @overflow_check(i8 %start, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %narrow = trunc i64 %i to i8
  %sum = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %start, i8 %narrow)
  %overflows = extractvalue { i8, i1 } %sum, 1
  br i1 %overflows, label %fail, label %body
body:
  call void @emit(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @invariant_condition:
; CHECK: window i1 eq(%flag, 0) in [-1,0)
; CHECK: branch %loop -> %body
define void @invariant_condition(i64 "values"="2" %flag, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %set = icmp ne i64 %flag, 0
  br i1 %set, label %fail, label %body
body:
  call void @emit(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @refused_not_affine:
; CHECK-NOT: branch %loop
define void @refused_not_affine(i64 "values"="24" %size, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %square = mul i64 %i, %i
  %inside = icmp ult i64 %square, %size
  br i1 %inside, label %body, label %fail
body:
  call void @emit(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @refused_depends_on_data:
; CHECK-NOT: branch %loop
define void @refused_depends_on_data(i64 "values"="24" %size, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %byte = call i8 @data()
  %index = zext i8 %byte to i64
  %inside = icmp ult i64 %index, %size
  br i1 %inside, label %body, label %fail
body:
  call void @emit(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}
