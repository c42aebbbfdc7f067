; In dead code an address may be its own base. The search for its object must end.
; RUN: %opt -passes=froe -S %s | FileCheck %s
; CHECK: define void @f(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %a, ptr %q, ptr %r, i64 %n) {
entry:
  br label %pre
dead:
  %self = getelementptr i8, ptr %self, i64 4
  br label %pre
pre:
  %b = phi ptr [%a, %entry], [%self, %dead]
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  %p = phi ptr [%b, %pre], [%p1, %latch]
  %v = load i32, ptr %p
  %m = load i32, ptr %q
  %c = icmp sgt i32 %v, %m
  br i1 %c, label %st, label %latch
st:
  store i32 %v, ptr %q
  br label %latch
latch:
  store i32 %m, ptr %p
  %p1 = getelementptr i8, ptr %p, i64 4
  %i1 = add i64 %i, 1
  %e = icmp eq i64 %i1, %n
  br i1 %e, label %x, label %loop
x:
  ret void
}
