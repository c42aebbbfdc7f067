; Folding `%c * 12` for the second loop can look through the phi to %bytes, of which the first loop
; is about to get a copy. The verifier would refuse that use.
;
; RUN: %opt -froe-force -passes=froe-steady -S %s | FileCheck %s

; CHECK-DAG: {{^}}one.steady:
; CHECK-DAG: {{^}}two.steady:
; CHECK-DAG: {{^}}two.short:
target triple = "x86_64-unknown-linux-gnu"
declare void @abort() cold noreturn
define void @f(ptr noundef %a, ptr noundef %lens, i64 noundef %size, ptr noalias dereferenceable(8) %end) {
entry:
  br label %one
one:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %body, label %fail
body:
  %q = getelementptr inbounds i64, ptr %lens, i64 %i
  %bytes = load i64, ptr %q, !noundef !{}
  store i64 0, ptr %q
  %quot = sdiv exact i64 %bytes, -12
  %next = add i64 %i, 1
  %n = load i64, ptr %end
  %more = icmp ult i64 %next, %n
  br i1 %more, label %one, label %mid
mid:
  %c = phi i64 [ %quot, %body ]
  call void @use(i64 noundef %c)
  %none = icmp eq i64 %size, 0
  br i1 %none, label %exit, label %two
two:
  %j = phi i64 [ 0, %mid ], [ %j1, %body2 ]
  %in2 = icmp ult i64 %j, %size
  br i1 %in2, label %body2, label %fail
body2:
  %r = getelementptr inbounds i32, ptr %a, i64 %j
  store i32 1, ptr %r
  %j1 = add i64 %j, 1
  %len2 = mul i64 %c, 12
  %more2 = icmp ult i64 %j1, %len2
  br i1 %more2, label %two, label %exit
fail:
  call void @abort()
  unreachable
exit:
  ret void
}
declare void @use(i64)
