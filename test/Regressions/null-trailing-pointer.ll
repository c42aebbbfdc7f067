; A null pointer may equal `at - 1` and still give no right to read `at`. No run can show that,
; so this looks for the test.
;
; RUN: %opt -passes=froe -froe-force -S %s | FileCheck %s
; CHECK: froe.entry{{.*}}:
; CHECK: ptrtoint ptr
; CHECK: ptrtoint ptr %[[BEFORE:.*]] to i64
; CHECK: icmp eq i64
; CHECK-NEXT: icmp ne ptr %[[BEFORE]], null
; CHECK: loop.steady:

define void @trailing(ptr %start, i64 %n, i1 %keeps) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = phi ptr [ %start, %entry ], [ %at.next, %latch ]
  %before = phi ptr [ null, %entry ], [ %kept, %latch ]
  %byte = load i8, ptr %at
  %wanted = icmp ult i8 %byte, 4
  br i1 %wanted, label %copy, label %latch
copy:
  %earlier = load i8, ptr %before
  store i8 %earlier, ptr %at
  br label %latch
latch:
  %kept = select i1 %keeps, ptr %at, ptr null
  %at.next = getelementptr i8, ptr %at, i64 1
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
