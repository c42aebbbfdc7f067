; What is known or tested early must not rest on poison, or on another
; iteration's promise not to alias.
; RUN: %opt -passes=froe -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %opt -passes=froe -S %t.ll | grep -v '^; ModuleID' | sed 's/ *; preds.*//' > %t.twice
; RUN: grep -v '^; ModuleID' %t.ll | sed 's/ *; preds.*//' | diff - %t.twice
; RUN: %opt -passes=froe -froe-guards=false -S %s | not grep froe-done

declare void @fail(i64) noreturn
declare void @slow()

; %q is only branched on once %o has passed, so it may be poison before that.
; CHECK-LABEL: @second_index(
; CHECK: [[Q:%.*]] = freeze i64 %q
; CHECK: usub.sat
; CHECK: icmp {{.*}}[[Q]]
define void @second_index(i64 noundef %o, i64 %q, i64 noundef %n, ptr %p) {
  %o0 = icmp ult i64 %o, %n
  br i1 %o0, label %a, label %bad
a:
  store volatile i8 0, ptr %p
  %q0 = icmp ult i64 %q, %n
  br i1 %q0, label %b, label %bad
b:
  store volatile i8 1, ptr %p
  %o1 = add i64 %o, 1
  %c1 = icmp ult i64 %o1, %n
  br i1 %c1, label %c, label %bad
c:
  store volatile i8 2, ptr %p
  %q1 = add i64 %q, 1
  %d1 = icmp ult i64 %q1, %n
  br i1 %d1, label %d, label %bad
d:
  store volatile i8 3, ptr %p
  %o2 = add i64 %o, 2
  %c2 = icmp ult i64 %o2, %n
  br i1 %c2, label %e, label %bad
e:
  store volatile i8 4, ptr %p
  %q2 = add i64 %q, 2
  %d2 = icmp ult i64 %q2, %n
  br i1 %d2, label %done, label %bad
done:
  ret void
bad:
  call void @fail(i64 %o)
  unreachable
}

; If %x is poison, the frozen value may be even.
; CHECK-LABEL: @frozen(
; CHECK: call void @slow()
define void @frozen(i64 %x) {
  %odd = or i64 %x, 1
  %f = freeze i64 %odd
  %tag = trunc i64 %f to i1
  br i1 %tag, label %done, label %other
other:
  call void @slow()
  br label %done
done:
  ret void
}

; The first load is poison if the cell is null; the second is just null.
; CHECK-LABEL: @promised(
; CHECK: call void @slow()
define ptr @promised(ptr %cell) {
  %first = load ptr, ptr %cell, !nonnull !{}
  %second = load ptr, ptr %cell
  %null = icmp eq ptr %second, null
  br i1 %null, label %other, label %done
other:
  call void @slow()
  br label %done
done:
  ret ptr %first
}

; CHECK-LABEL: @synchronized(
; CHECK: call void @slow()
define void @synchronized(ptr %cell) {
  store i32 7, ptr %cell
  fence acquire
  %tag = load i32, ptr %cell
  %same = icmp eq i32 %tag, 7
  br i1 %same, label %done, label %other
other:
  call void @slow()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @scoped(
; CHECK: call void @slow()
define void @scoped(ptr %cell, ptr %p) {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 7, ptr %cell, !alias.scope !0
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 8, ptr %p, !noalias !0
  %tag = load i32, ptr %cell
  %same = icmp eq i32 %tag, 7
  br i1 %same, label %done, label %other
other:
  call void @slow()
  br label %done
done:
  ret void
}

; The phis swap, so the tag of one is not the tag of the other.
; CHECK-LABEL: @swapped(
; CHECK: call void @slow()
define void @swapped() {
entry:
  br label %loop
loop:
  %a = phi i64 [ 1, %entry ], [ %b, %loop ]
  %b = phi i64 [ 2, %entry ], [ %a, %loop ]
  %tag = trunc i64 %a to i1
  br i1 %tag, label %loop, label %other
other:
  call void @slow()
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
