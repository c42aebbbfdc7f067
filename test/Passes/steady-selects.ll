; A select whose condition a window decides is one of its arms.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare i8 @data()

; CHECK-LABEL: Function @left_border:
; CHECK: select %index -> %left
; CHECK: replace %index = k.loop + %i + -1
define void @left_border(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %inside = icmp sgt i64 %i, 0
  %left = add i64 %i, -1
  %index = select i1 %inside, i64 %left, i64 0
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

; CHECK-LABEL: Function @false_arm:
; CHECK: select %index -> %right
define void @false_arm(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %right = add i64 %i, 1
  %wraps = icmp eq i64 %right, %n
  %index = select i1 %wraps, i64 0, i64 %right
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

; CHECK-LABEL: Function @refused_all_invariant:
; CHECK-NOT: select %offset
define void @refused_all_invariant(ptr %p, i64 "values"="4" %a, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %small = icmp ult i64 %a, 2
  %offset = select i1 %small, i64 %a, i64 7
  %index = add i64 %i, %offset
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

; CHECK-LABEL: Function @refused_depends_on_data:
; CHECK-NOT: select %index
define void @refused_depends_on_data(ptr %p, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %coin = call i8 @data()
  %heads = icmp sgt i8 %coin, 0
  %index = select i1 %heads, i64 %i, i64 0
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
