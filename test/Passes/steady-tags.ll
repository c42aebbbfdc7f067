; A tag that the loop preserves is tested once. One that comes with the data is tested each
; time, and a side exit takes the slow path out of the steady loop.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare void @cold(i64) cold

; CHECK-LABEL: Function @tagged_counter:
; CHECK: window i1 %word in [-1,0)
; CHECK: branch %loop -> %fast
define void @tagged_counter(i64 "values"="8" %start, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %word = phi i64 [ %start, %entry ], [ %word.next, %latch ]
  %tag = and i64 %word, 1
  %is.integer = icmp ne i64 %tag, 0
  br i1 %is.integer, label %fast, label %slow
fast:
  %sum = add i64 %word, 2
  br label %latch
slow:
  call void @cold(i64 %word)
  br label %latch
latch:
  %word.next = phi i64 [ %sum, %fast ], [ 1, %slow ]
  call void @emit(i64 %word.next)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The sum is not affine, but stays odd.
; CHECK-LABEL: Function @tagged_sum:
; CHECK: window i1 %word in [-1,0)
; CHECK: branch %loop -> %fast
; CHECK-NOT: replace %word =
define void @tagged_sum(ptr %p, i64 "values"="8" %start, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %word = phi i64 [ %start, %entry ], [ %word.next, %latch ]
  %tag = and i64 %word, 1
  %is.integer = icmp ne i64 %tag, 0
  br i1 %is.integer, label %fast, label %slow
fast:
  %address = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %address
  %input = zext i8 %byte to i64
  %even = shl i64 %input, 1
  %sum = add i64 %word, %even
  br label %latch
slow:
  call void @cold(i64 %word)
  br label %latch
latch:
  %word.next = phi i64 [ %sum, %fast ], [ 1, %slow ]
  call void @emit(i64 %word.next)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @tag_of_data:
; CHECK: side exit %loop -> %slow
define void @tag_of_data(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %word = phi i64 [ 1, %entry ], [ %word.next, %body ]
  %address = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %address
  %tag = and i8 %byte, 1
  %is.integer = icmp ne i8 %tag, 0
  br i1 %is.integer, label %fast, label %slow
fast:
  %sum = add i64 %word, 2
  br label %latch
slow:
  call void @cold(i64 %word)
  br label %latch
latch:
  %word.next = phi i64 [ %sum, %fast ], [ 0, %slow ]
  %bit = and i64 %word.next, 1
  %odd = icmp ne i64 %bit, 0
  br i1 %odd, label %body, label %fail
body:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @refused_tag_is_lost:
; CHECK-NOT: branch %loop
define void @refused_tag_is_lost(ptr %p, i64 "values"="8" %start, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %word = phi i64 [ %start, %entry ], [ %word.next, %latch ]
  %tag = and i64 %word, 1
  %is.integer = icmp ne i64 %tag, 0
  br i1 %is.integer, label %fast, label %slow
fast:
  %address = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %address
  %input = zext i8 %byte to i64
  %sum = add i64 %word, %input
  br label %latch
slow:
  call void @cold(i64 %word)
  br label %latch
latch:
  %word.next = phi i64 [ %sum, %fast ], [ 1, %slow ]
  call void @emit(i64 %word.next)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
