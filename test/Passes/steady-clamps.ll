; A minimum, maximum or saturating operation that does not bite is its plain operand.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)

; CHECK-LABEL: Function @right_neighbour:
; CHECK: window {{.*}}%last{{.*}}, for %index
; CHECK: replace %index = k.loop + %i + 1
; CHECK: access {{.*}}: sequential
define void @right_neighbour(ptr %p, i64 "values"="24" %last, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %right = add i64 %i, 1
  %index = call i64 @llvm.umin.i64(i64 %right, i64 %last)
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

; CHECK-LABEL: Function @left_neighbour:
; CHECK: replace %index = k.loop + %i + -1
; CHECK: access {{.*}}: sequential
define void @left_neighbour(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = call i64 @llvm.usub.sat.i64(i64 %i, i64 1)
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

; CHECK-LABEL: Function @absolute_value:
; CHECK: replace %index = k.loop + %i + -2
define void @absolute_value(ptr %p, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %left = add i64 %i, -2
  %index = call i64 @llvm.abs.i64(i64 %left, i1 false)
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

; CHECK-LABEL: Function @refused_operand_not_affine:
; CHECK-NOT: {{replace|for}} %index
define void @refused_operand_not_affine(ptr %p, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %square = mul i64 %i, %i
  %index = call i64 @llvm.umin.i64(i64 %square, i64 9)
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

; The entry computes %least as it stands, with no window.
; CHECK-LABEL: Function @refused_neither_operand_moves:
; CHECK-NOT: for %least
; CHECK: replace %least = llvm.umin(%a, %b)
define void @refused_neither_operand_moves(ptr %p, i64 "values"="8" %a, i64 "values"="8" %b, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %least = call i64 @llvm.umin.i64(i64 %a, i64 %b)
  %sum = add i64 %i, %least
  %index = call i64 @llvm.umin.i64(i64 %sum, i64 40)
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
