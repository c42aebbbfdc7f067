; The address is %fixed, but has the provenance of a pointer that changes: the entry cannot compute it.
;
; RUN: %opt -passes=froe-steady -froe-force -S %s | FileCheck %s
; CHECK: loop.steady:
; CHECK: getelementptr i8, ptr %node.steady

define void @f(ptr %first, i64 %fixed, ptr %out, i64 %n, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %node = phi ptr [ %first, %entry ], [ %link, %latch ]
  %address = ptrtoint ptr %node to i64
  %distance = sub i64 %fixed, %address
  %at = getelementptr i8, ptr %node, i64 %distance
  %value = load i8, ptr %at
  %inside = icmp ult i64 %i, %length
  br i1 %inside, label %latch, label %exit
latch:
  %to = getelementptr i8, ptr %out, i64 %i
  store i8 %value, ptr %to
  %link = load ptr, ptr %node
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
