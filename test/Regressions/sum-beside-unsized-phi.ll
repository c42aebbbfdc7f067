; A phi whose type has no size stopped the search for narrow sums.
; RUN: %opt -passes=froe-narrow-sums -S %s | FileCheck %s --implicit-check-not=froe.part
; CHECK: define i64 @f

target triple = "x86_64-linux-gnu"

declare target("foo") @mk()

declare void @use(target("foo"))

define i64 @f(ptr %p, i64 %n, target("foo") %a) {
e:
  br label %l

l:                                                ; preds = %l, %e
  %i = phi i64 [ 0, %e ], [ %j, %l ]
  %s = phi i64 [ 0, %e ], [ %t, %l ]
  %x = phi target("foo") [ %a, %e ], [ %y, %l ]
  call void @use(target("foo") %x)
  %y = call target("foo") @mk()
  %q = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %q, align 1
  %z = zext i8 %v to i64
  %t = add i64 %s, %z
  %j = add i64 %i, 1
  %c = icmp eq i64 %j, %n
  br i1 %c, label %o, label %l

o:                                                ; preds = %l
  ret i64 %t
}
