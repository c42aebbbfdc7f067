; A profile says what a count is. Without one, nothing suggests that this count is small.
; RUN: %opt -passes=froe-versions -S %s | FileCheck %s

target datalayout = "e-i64:64-n8:16:32:64"

; CHECK-LABEL: @profiled(
; CHECK: switch i64 %{{.*}}, label %froe.general [
; CHECK-NEXT: i64 32, label %froe.small
; CHECK-NEXT: ]
; CHECK: %more.is32 = icmp ne i64 %k.next.is32, 32
define void @profiled(ptr %out, ptr %in, i64 %rows, i64 %block) !prof !0 {
entry:
  br label %outer
outer:
  %row = phi i64 [ 0, %entry ], [ %row.next, %latch ]
  br label %inner
inner:
  %k = phi i64 [ 0, %outer ], [ %k.next, %inner ]
  %sum = phi i8 [ 0, %outer ], [ %sum.next, %inner ]
  %index = add i64 %row, %k
  %from = getelementptr i8, ptr %in, i64 %index
  %byte = load i8, ptr %from
  %sum.next = add i8 %sum, %byte
  %k.next = add i64 %k, 1
  %more = icmp ne i64 %k.next, %block
  br i1 %more, label %inner, label %latch, !prof !1
latch:
  %to = getelementptr i8, ptr %out, i64 %row
  store i8 %sum.next, ptr %to
  %row.next = add i64 %row, 1
  %again = icmp ne i64 %row.next, %rows
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

; RUN: sed 's/ !prof !0//' %s | %opt -passes=froe-versions -S | not grep switch
; RUN: sed 's/i32 3100/i32 99900/' %s | %opt -passes=froe-versions -S | not grep switch

!0 = !{!"function_entry_count", i64 1}
!1 = !{!"branch_weights", i32 3100, i32 100}
