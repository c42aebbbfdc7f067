; %lo is poison, but no row is on, so the program never uses it. Nor may the test ahead of the nest.
;
; RUN: %opt -froe-force -passes='function(froe),cgscc(inline),function(instcombine<no-verify-fixpoint>,simplifycfg)' -S %s -o %t.ll
; RUN: lli %t.ll | FileCheck %s
; RUN: %opt -froe-force -passes=froe-steady -S %s | grep '^row.short:'

; CHECK: 42
target triple = "x86_64-unknown-linux-gnu"
@fmt = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare void @abort() cold noreturn
define internal void @f(ptr %a, ptr %on, i64 %lo, i64 noundef %n, i64 noundef %size, i64 noundef %h) {
entry:
  br label %row
row:
  %y = phi i64 [ 0, %entry ], [ %y1, %rowend ]
  %p = getelementptr i8, ptr %on, i64 %y
  %flag = load volatile i8, ptr %p
  %go = icmp ne i8 %flag, 0
  br i1 %go, label %pre, label %rowend
pre:
  %start = add i64 %lo, 1
  call void @note(i64 noundef %start)
  br label %loop
loop:
  %i = phi i64 [ %start, %pre ], [ %next, %body ]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %body, label %fail
body:
  %q = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %q
  %w = add i32 %v, 1
  store i32 %w, ptr %q
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %rowend
fail:
  call void @abort()
  unreachable
rowend:
  %y1 = add i64 %y, 1
  %again = icmp ult i64 %y1, %h
  br i1 %again, label %row, label %exit
exit:
  ret void
}
@a = global [100 x i32] zeroinitializer
@on = global [4 x i8] zeroinitializer
define i32 @main() {
  call void @f(ptr @a, ptr @on, i64 poison, i64 100, i64 100, i64 4)
  call i32 (ptr, ...) @printf(ptr @fmt, i32 42)
  ret i32 0
}
define void @note(i64 %x) noinline {
  store volatile i64 %x, ptr @a
  ret void
}
