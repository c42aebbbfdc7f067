; A float that one iteration stores and the next loads stays in a register. test/Lanes/in-place.c runs that.
; RUN: %opt -passes=froe-feedback -S %s | FileCheck %s
; RUN: for change in 's/;other //' 's/;wait //' 's/i64 -4/i64 -8/' 's/= load float/= load volatile float/'; do \
; RUN:   sed "/^define/,\$ $change" %s | %opt -passes=froe-feedback -S > %t.ll && not grep froe.last %t.ll || exit 1; done

target datalayout = "e-p:64:64"

declare void @may_never_return() memory(none)

; CHECK:      [[FIRST:%.*]] = load float
; CHECK:      %froe.last = phi float [ [[FIRST]], {{.*}} ], [ %half, %element ]
; CHECK-NOT:  load
; CHECK:      %half = fmul float %froe.last
define void @decay(ptr %rows, ptr %other, i64 %n) {
entry:
  br label %row
row:
  %y = phi i64 [ 0, %entry ], [ %y.next, %row.end ]
  %start = getelementptr [100 x float], ptr %rows, i64 %y
  br label %element
element:
  %x = phi i64 [ 1, %row ], [ %x.next, %element ]
  ;wait call void @may_never_return()
  %here = getelementptr float, ptr %start, i64 %x
  %before = getelementptr i8, ptr %here, i64 -4
  %last = load float, ptr %before
  %half = fmul float %last, 0.5
  store float %half, ptr %here
  ;other store float 0.0, ptr %other
  %x.next = add i64 %x, 1
  %along = icmp ne i64 %x.next, 100
  br i1 %along, label %element, label %row.end
row.end:
  %y.next = add i64 %y, 1
  %down = icmp ne i64 %y.next, %n
  br i1 %down, label %row, label %exit
exit:
  ret void
}
