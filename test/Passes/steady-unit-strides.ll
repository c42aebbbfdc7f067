; A stride that is known only at run time is tested for being the size of an element.
;
; RUN: %plans | FileCheck %s
; RUN: compare-loops %s

declare void @emit(i64)
declare void @cold(i64) cold

; CHECK-LABEL: Function @stride_in_bytes:
; CHECK: window i64 %stride in [2,3)
; CHECK: access {{.*}}%in{{.*}}: sequential, bytes 0 to 1{{$}}
; CHECK: access {{.*}}%out{{.*}}: sequential, bytes 0 to 1, written
define void @stride_in_bytes(ptr %out, ptr %in, i64 "values"="4" %stride, i64 "values"="24" %n) "fires" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %offset = mul i64 %i, %stride
  %from = getelementptr i8, ptr %in, i64 %offset
  %element = load i16, ptr %from, align 1
  %to = getelementptr i16, ptr %out, i64 %i
  store i16 %element, ptr %to, align 1
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; In p[i * stride + column], the contiguous index is the column.
; CHECK-LABEL: Function @refused_stride_is_a_row:
; CHECK-NOT: window i64 %stride
; CHECK: access {{.*}}: strided
define void @refused_stride_is_a_row(ptr %p, i64 "values"="4" %column, i64 "values"="4" %stride, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %row = mul i64 %i, %stride
  %index = add i64 %row, %column
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}

; No stride makes neighbours of one byte in every four.
; CHECK-LABEL: Function @refused_never_contiguous:
; CHECK-NOT: window i64 %stride
; CHECK: access {{.*}}: strided
define void @refused_never_contiguous(ptr %p, i64 "values"="4" %stride, i64 "values"="24" %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, 20
  br i1 %inside, label %body, label %fail
body:
  %element = mul i64 %i, %stride
  %index = shl i64 %element, 2
  %address = getelementptr i8, ptr %p, i64 %index
  %byte = load i8, ptr %address
  %value = zext i8 %byte to i64
  call void @emit(i64 %value)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @cold(i64 %i)
  ret void
exit:
  ret void
}
