; The loop ends at 4 * n, which is 256 modulo 2^64 although n is huge.
;
; RUN: %opt -passes=froe-lanes -froe-force -S %s -o %t.ll && grep froe.group %t.ll
; RUN: timeout 20 lli %t.ll | FileCheck %s --match-full-lines
; CHECK: 14464

@text = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define float @f(i64 %n, float %x) noinline {
entry:
  %end = shl i64 %n, 2
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  %total = phi float [ 0.0, %entry ], [ %total.next, %latch ]
  %start = uitofp i64 %j to float
  br label %inner
inner:
  %k = phi i64 [ 0, %outer ], [ %k.next, %inner ]
  %s = phi float [ %start, %outer ], [ %s.next, %inner ]
  %s.next = fadd float %s, %x
  %k.next = add i64 %k, 1
  %more = icmp ne i64 %k.next, 100
  br i1 %more, label %inner, label %latch
latch:
  %total.next = fadd float %total, %s.next
  %j.next = add i64 %j, 4
  %again = icmp ne i64 %j.next, %end
  br i1 %again, label %outer, label %exit
exit:
  ret float %total.next
}

define i32 @main() {
  %r = call float @f(i64 4611686018427387968, float 1.0)
  %i = fptosi float %r to i32
  call i32 (ptr, ...) @printf(ptr @text, i32 %i)
  ret i32 0
}
