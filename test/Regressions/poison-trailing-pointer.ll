; A trailing pointer may start as poison, if the first iteration does not use it. The steady loop
; must count from the value that the entry has tested.
;
; RUN: compare-loops -native=0 -samples=4000 %s

define void @trailing(ptr %start, i64 %any) {
entry:
  %below = add i64 %any, -1
  %minus.one = sub i64 %below, %any
  %first = getelementptr i8, ptr %start, i64 %minus.one
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = phi ptr [ %start, %entry ], [ %at.next, %latch ]
  %before = phi ptr [ %first, %entry ], [ %at, %latch ]
  %byte = load i8, ptr %at
  %last = icmp ugt i64 %i, 2
  %picked = select i1 %last, i8 7, i8 %byte
  %wanted = icmp ult i8 %picked, 4
  br i1 %wanted, label %read, label %latch
read:
  %earlier = load i8, ptr %before
  store i8 %earlier, ptr %at
  br label %latch
latch:
  %at.next = getelementptr i8, ptr %at, i64 1
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, 4
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
