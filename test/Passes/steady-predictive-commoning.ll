; A load of what an earlier iteration stored takes the value from a register.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare void @cold(i64) cold

; CHECK-LABEL: Function @recurrence:
; CHECK: chain %old = %new at distance 2
; CHECK: access {{.*}}, bytes 0 to 2, written
; CHECK: dependence store in %loop -> %old at distance 2
define void @recurrence(ptr %y, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %behind = getelementptr i8, ptr %y, i64 %i
  %old = load i8, ptr %behind
  %new = add i8 %old, 3
  %here = getelementptr i8, ptr %behind, i64 2
  store i8 %new, ptr %here
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @second_store_is_tested:
; CHECK: window i64 %y + -1*%z in [1,-1)
; CHECK: chain %old = %new at distance 1
define void @second_store_is_tested(ptr %y, ptr %z, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %behind = getelementptr i8, ptr %y, i64 %i
  %old = load i8, ptr %behind
  %new = add i8 %old, 3
  %here = getelementptr i8, ptr %behind, i64 1
  store i8 %new, ptr %here
  %other = getelementptr i8, ptr %z, i64 %i
  store i8 0, ptr %other
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The check gives the loop a plan, which knows of the dependence.
; CHECK-LABEL: Function @refused_too_far:
; CHECK-NOT: chain %
; CHECK: dependence store in %body -> %old at distance 9
define void @refused_too_far(ptr %y, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %behind = getelementptr i8, ptr %y, i64 %i
  %old = load i8, ptr %behind
  %new = add i8 %old, 3
  %here = getelementptr i8, ptr %behind, i64 9
  store i8 %new, ptr %here
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; CHECK-LABEL: Function @refused_call_may_store:
; CHECK-NOT: chain %
define void @refused_call_may_store(ptr %y, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %behind = getelementptr i8, ptr %y, i64 %i
  %old = load i8, ptr %behind
  %new = add i8 %old, 3
  %here = getelementptr i8, ptr %behind, i64 2
  store i8 %new, ptr %here
  call void @emit(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @refused_conditional_store:
; CHECK-NOT: chain %
define void @refused_conditional_store(ptr %y, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %behind = getelementptr i8, ptr %y, i64 %i
  %old = load i8, ptr %behind
  %small = icmp ult i8 %old, 4
  br i1 %small, label %write, label %latch
write:
  %new = add i8 %old, 3
  %here = getelementptr i8, ptr %behind, i64 2
  store i8 %new, ptr %here
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
