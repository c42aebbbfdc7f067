; A scalable vector has no size from which to count channels.
;
; RUN: %opt -passes=froe -S %s | FileCheck %s
; CHECK-COUNT-2: store <vscale x 4 x i32>
; CHECK-NOT: store

target triple = "aarch64-linux-gnu"
define void @f(ptr %out, <vscale x 4 x i32> %v, i64 %n) "target-features"="+sve" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = getelementptr [512 x i8], ptr %out, i64 %i
  %b = getelementptr i8, ptr %a, i64 256
  store <vscale x 4 x i32> %v, ptr %a
  store <vscale x 4 x i32> %v, ptr %b
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
