; A struct that is merged in a loop gets a phi for each field.
;
; RUN: %opt -passes=froe-split-aggregates -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare void @show(i64)

define { i64, i8 } @slow(i64 %x) {
  %value = insertvalue { i64, i8 } { i64 0, i8 1 }, i64 %x, 0
  ret { i64, i8 } %value
}

; CHECK-LABEL: define void @tag_and_payload(
; CHECK: loop:
; CHECK-NEXT: [[PAYLOAD:%.*]] = phi i64 [ 5, %entry ]
; CHECK-NEXT: [[TAG:%.*]] = phi i8 [ 0, %entry ]
; CHECK-NEXT: call void @show(i64 [[PAYLOAD]])
; CHECK: icmp eq i8 [[TAG]], 0
define void @tag_and_payload() {
entry:
  br label %loop
loop:
  %value = phi { i64, i8 } [ { i64 5, i8 0 }, %entry ], [ %next, %loop ]
  %payload = extractvalue { i64, i8 } %value, 0
  %tag = extractvalue { i64, i8 } %value, 1
  call void @show(i64 %payload)
  %next = call { i64, i8 } @slow(i64 7)
  %more = icmp eq i8 %tag, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @refused_used_whole(
; CHECK: %value = phi { i64, i8 }
define { i64, i8 } @refused_used_whole() {
entry:
  br label %loop
loop:
  %value = phi { i64, i8 } [ { i64 5, i8 0 }, %entry ], [ %next, %loop ]
  %tag = extractvalue { i64, i8 } %value, 1
  %next = call { i64, i8 } @slow(i64 7)
  %more = icmp eq i8 %tag, 0
  br i1 %more, label %loop, label %exit
exit:
  ret { i64, i8 } %value
}

; CHECK-LABEL: @refused_never_built_in_place(
; CHECK: %value = phi { i64, i8 }
define void @refused_never_built_in_place({ i64, i8 } %first) {
entry:
  br label %loop
loop:
  %value = phi { i64, i8 } [ %first, %entry ], [ %next, %loop ]
  %tag = extractvalue { i64, i8 } %value, 1
  %next = call { i64, i8 } @slow(i64 7)
  %more = icmp eq i8 %tag, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define i32 @main() {
  call void @tag_and_payload()
  ret i32 0
}
