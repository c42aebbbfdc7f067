; The entry loads what lies between two accesses of a chain. A lap that is too short never reaches that.
; RUN: compare-loops %s

define i64 @ring(ptr %a, i8 %first, i8 %count) "fires" {
entry:
  %head = zext i8 %first to i64
  %low = and i8 %count, 63
  %n = zext i8 %low to i64
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %total, %loop ]
  %place = add nuw nsw i64 %head, %i
  %at = and i64 %place, 31
  %near.at = getelementptr inbounds i8, ptr %a, i64 %at
  %far.at = getelementptr inbounds i8, ptr %near.at, i64 3
  %near = load i8, ptr %near.at
  %far = add i8 %near, 1
  store i8 %far, ptr %far.at
  %wide = zext i8 %near to i64
  %total = add i64 %sum, %wide
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %i, %n
  br i1 %again, label %loop, label %exit

exit:
  ret i64 %total
}
