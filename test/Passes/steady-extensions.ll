; The extension of a narrow index is affine for as long as the index does not wrap.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare void @cold(i64) cold

; CHECK-LABEL: Function @byte_index:
; CHECK: window i64 k.loop + zext(%at) in [0,256)
; CHECK: replace %index = k.loop + zext(%at)
; CHECK: access {{.*}}: sequential
define void @byte_index(ptr %p, i8 %start, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = phi i8 [ %start, %entry ], [ %at.next, %loop ]
  %index = zext i8 %at to i64
  %at.next = add i8 %at, 1
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @condition_as_number:
; CHECK: replace %step = 1
; CHECK: replace %index = k.loop + %i + 1
define void @condition_as_number(ptr %p, i64 "values"="24" %last, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %below = icmp ult i64 %i, %last
  %step = zext i1 %below to i64
  %index = add i64 %i, %step
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; In the last two, a check gives the loop a plan, from which the extension must be missing.
; CHECK-LABEL: Function @refused_wraps_too_soon:
; CHECK: branch %loop -> %body
; CHECK-NOT: replace %index
; CHECK: access {{.*}}: random
define void @refused_wraps_too_soon(ptr %p, i8 %start, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %at = phi i8 [ %start, %entry ], [ %at.next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %index = zext i8 %at to i64
  %at.next = add i8 %at, 100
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

; CHECK-LABEL: Function @refused_steers_nothing:
; CHECK: branch %loop -> %body
; CHECK-NOT: replace %wide
define void @refused_steers_nothing(i8 %start, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %at = phi i8 [ %start, %entry ], [ %at.next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %wide = zext i8 %at to i64
  %at.next = add i8 %at, 1
  call void @emit(i64 %wide)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}
