; In an unreachable block an address may refer to itself. Looking for its object must still end.
;
; RUN: %opt -passes=froe-accessors -S %s | FileCheck %s
; CHECK-LABEL: define void @f(
; CHECK: icmp
; CHECK: call i32 @get
; CHECK-NEXT: unreachable

declare void @bad() noreturn
define i32 @get(ptr %p, i64 %i, i64 %n) {
entry:
  %c = icmp ult i64 %i, %n
  br i1 %c, label %ok, label %no
dead:
  %q = getelementptr i8, ptr %q, i64 1
  br label %ok
ok:
  %v = load i32, ptr %p
  ret i32 %v
no:
  call void @bad()
  unreachable
}
define void @f(ptr %p, i64 %n) {
entry:
  br label %l
l:
  %i = phi i64 [0, %entry], [%j, %l]
  %v = call i32 @get(ptr %p, i64 %i, i64 %n)
  %j = add i64 %i, 1
  %c = icmp ne i32 %v, 0
  br i1 %c, label %l, label %e
e:
  ret void
}
