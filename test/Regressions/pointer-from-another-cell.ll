; A pointer that is reloaded from a cell may equal its first value, and still point into another
; object: one past the end of one array is the start of the next. The steady loop once kept the
; first value for good. It may do so only if that value came from the same cell.
;
; RUN: %opt -passes=froe -froe-force -pass-remarks-output=- -disable-output %s | FileCheck %s

; CHECK: Name: SteadyLoop
; CHECK-NEXT: Function: another_cell
; CHECK: Head:
; CHECK-SAME: yes
define void @another_cell(ptr %cell, ptr %other, i64 %n) {
entry:
  %first = load ptr, ptr %other
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %data = phi ptr [ %first, %entry ], [ %reloaded, %loop ]
  %at = getelementptr i8, ptr %data, i64 %i
  store i8 0, ptr %at
  %reloaded = load ptr, ptr %cell
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK: Name: SteadyLoop
; CHECK-NEXT: Function: same_cell
; CHECK: Head:
; CHECK-SAME: no
define void @same_cell(ptr %cell, ptr %other, i64 %n) {
entry:
  %first = load ptr, ptr %cell
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %data = phi ptr [ %first, %entry ], [ %reloaded, %loop ]
  %at = getelementptr i8, ptr %data, i64 %i
  store i8 0, ptr %at
  %reloaded = load ptr, ptr %cell
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
