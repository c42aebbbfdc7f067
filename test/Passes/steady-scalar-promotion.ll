; A fixed address is kept in a register, if the entry finds that nothing else touches it.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)

; CHECK-LABEL: Function @invariant_load:
; CHECK: load [%key], certain
; CHECK: window i64 {{.*}}%key{{.*}} in [1,0)
; CHECK: replace %k = [%key]
; CHECK: cell [%key]{{$}}
define void @invariant_load(ptr %p, ptr %key, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = load i8, ptr %key
  %address = getelementptr i8, ptr %p, i64 %i
  store i8 %k, ptr %address
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @accumulator:
; CHECK: window i64 {{.*}}%sum{{.*}} in [1,0)
; CHECK: cell [%sum], written
; CHECK-NOT: access %sum
define void @accumulator(ptr %p, ptr %sum, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %address
  %old = load i8, ptr %sum
  %new = add i8 %old, %byte
  store i8 %new, ptr %sum
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @maximum:
; CHECK: cell [%best], written, an extremum
define void @maximum(ptr %p, ptr %best, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %address = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %address
  %old = load i8, ptr %best
  %beats = icmp ugt i8 %byte, %old
  br i1 %beats, label %record, label %latch
record:
  store i8 %byte, ptr %best
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @refused_call_may_touch_it:
; CHECK-NOT: cell [
define void @refused_call_may_touch_it(ptr %p, ptr %sum, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %address
  %old = load i8, ptr %sum
  %new = add i8 %old, %byte
  store i8 %new, ptr %sum
  call void @emit(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @refused_volatile:
; CHECK-NOT: cell [
define void @refused_volatile(ptr %p, ptr %key, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = load volatile i8, ptr %key
  %address = getelementptr i8, ptr %p, i64 %i
  store i8 %k, ptr %address
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function @refused_unbounded_store:
; CHECK-NOT: cell [
define void @refused_unbounded_store(ptr %p, ptr %key, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = load i8, ptr %key
  %square = mul i64 %i, %i
  %address = getelementptr i8, ptr %p, i64 %square
  store i8 %k, ptr %address
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
