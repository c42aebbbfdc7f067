; Within one lap, a remainder or a mask is affine, and a quotient stands still.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)

; CHECK-LABEL: Function @remainder:
; CHECK: replace %index = k.loop + urem(%i + %head, %size)
; CHECK: access {{.*}}: sequential
define void @remainder(ptr %p, i64 "values"="12" %head, i64 "values"="14" %size, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = add i64 %head, %i
  %index = urem i64 %sum, %size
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

; CHECK-LABEL: Function @quotient:
; CHECK: replace %index = udiv(%i, %size)
define void @quotient(ptr %p, i64 "values"="14" %size, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = udiv i64 %i, %size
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

; The entry tests that the mask is one less than a power of two.
; CHECK-LABEL: Function @mask:
; CHECK: window i64 and(%mask + 1, %mask) in [0,1)
; CHECK: replace %index = k.loop + and(%i + %head, %mask)
; CHECK: access {{.*}}: sequential
define void @mask(ptr %p, i64 "values"="12" %head, i64 "values"="17" %mask, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = add i64 %head, %i
  %index = and i64 %sum, %mask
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

; CHECK-LABEL: Function @refused_short_period:
; CHECK-NOT: replace %index
define void @refused_short_period(ptr %p, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = urem i64 %i, 3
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

; CHECK-LABEL: Function @refused_moving_divisor:
; CHECK-NOT: replace %index
define void @refused_moving_divisor(ptr %p, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %divisor = add i64 %i, 9
  %index = urem i64 %n, %divisor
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

; CHECK-LABEL: Function @refused_mask_with_a_hole:
; CHECK-NOT: replace %index
define void @refused_mask_with_a_hole(ptr %p, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = and i64 %i, 251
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

; InstCombine writes `size - 1` so, if it knows that the other operand is not negative. Here it may be.
; CHECK-LABEL: Function @mask_without_sign:
; CHECK: window i32 k.loop + %i + %offset in [6,-2147483642)
; CHECK: replace %index = k.loop + and(%i + %offset + -6, zext(%size + -1))
define void @mask_without_sign(ptr %p, i32 "values"="12" %offset, i32 "values"="17" %size, i32 "values"="24" %n) "fires" {
entry:
  %head = sub i32 %offset, 6
  %mask = add i32 %size, 2147483647
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = add i32 %head, %i
  %index = and i32 %sum, %mask
  %low = trunc i32 %index to i8
  %address = getelementptr i8, ptr %p, i8 %low
  %byte = load i8, ptr %address
  %value = zext i32 %index to i64
  call void @emit(i64 %value)
  %loaded = zext i8 %byte to i64
  call void @emit(i64 %loaded)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
