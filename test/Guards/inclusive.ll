; A counter that may start past its end never equals it, so its second test must stay.
;
; RUN: %opt -passes=froe -pass-remarks-output=- -disable-output %s \
; RUN:   | FileCheck %s --implicit-check-not='inclusive range'
; CHECK: Function: known_start
; CHECK: removed the second test of an inclusive range

declare void @use(i32)
declare i1 @more()

define void @any_start(i32 %first) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %k = phi i32 [ %first, %outer ], [ %next, %inner ]
  call void @use(i32 %k)
  %done = icmp eq i32 %k, 2
  %above = add i32 %k, 1
  %next = select i1 %done, i32 2, i32 %above
  %past = icmp sgt i32 %next, 2
  %ends = or i1 %done, %past
  br i1 %ends, label %latch, label %inner
latch:
  %again = call i1 @more()
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

define void @known_start(i32 %first) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %k = phi i32 [ -2, %outer ], [ %next, %inner ]
  call void @use(i32 %k)
  %done = icmp eq i32 %k, 2
  %above = add i32 %k, 1
  %next = select i1 %done, i32 2, i32 %above
  %past = icmp sgt i32 %next, 2
  %ends = or i1 %done, %past
  br i1 %ends, label %latch, label %inner
latch:
  %again = call i1 @more()
  br i1 %again, label %outer, label %exit
exit:
  ret void
}
