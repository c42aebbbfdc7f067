; One test stands for a run of checks on neighbouring indices. If it fails, the checks run as before.
;
; RUN: %opt -passes=froe-merge-checks -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

@bytes = constant [4 x i8] [i8 1, i8 2, i8 4, i8 8]

declare void @show(i64)
declare void @fail(i64) noreturn

; CHECK-LABEL: define i8 @neighbours(
; CHECK: [[ROOM:%.*]] = call i64 @llvm.usub.sat.i64(i64 %size, i64 2)
; CHECK: [[ALL:%.*]] = icmp ult i64 %at, [[ROOM]]
; CHECK: br i1 [[ALL]], label %{{.*}}, label %{{.*}}.checked
; CHECK-DAG: br i1 true, label %first,
; CHECK-DAG: br i1 true, label %second,
; CHECK-DAG: br i1 true, label %third,
; CHECK-DAG: br i1 %third.fits.checked, label %third.checked, label %third.fails
define i8 @neighbours(ptr %p, i64 noundef %size, i64 noundef %at) {
entry:
  %first.fits = icmp ult i64 %at, %size
  br i1 %first.fits, label %first, label %first.fails
first:
  %low.address = getelementptr i8, ptr %p, i64 %at
  %low = load i8, ptr %low.address
  %second.at = add i64 %at, 1
  %second.fits = icmp ult i64 %second.at, %size
  br i1 %second.fits, label %second, label %second.fails
second:
  %high.address = getelementptr i8, ptr %p, i64 %second.at
  %high = load i8, ptr %high.address
  %third.at = add i64 %at, 2
  %third.fits = icmp ult i64 %third.at, %size
  br i1 %third.fits, label %third, label %third.fails
third:
  %sum = add i8 %low, %high
  ret i8 %sum
first.fails:
  call void @fail(i64 %at)
  unreachable
second.fails:
  call void @fail(i64 %second.at)
  unreachable
third.fails:
  call void @fail(i64 %third.at)
  unreachable
}

; CHECK-LABEL: define i8 @refused_offsets_are_not_constant(
; CHECK-NOT: .checked
define i8 @refused_offsets_are_not_constant(ptr %p, i64 %size, i64 %at, i64 %x, i64 %y) {
entry:
  %first.fits = icmp ult i64 %at, %size
  br i1 %first.fits, label %first, label %first.fails
first:
  %low.address = getelementptr i8, ptr %p, i64 %at
  %low = load i8, ptr %low.address
  %second.at = add i64 %at, %x
  %second.fits = icmp ult i64 %second.at, %size
  br i1 %second.fits, label %second, label %second.fails
second:
  %high.address = getelementptr i8, ptr %p, i64 %second.at
  %high = load i8, ptr %high.address
  %third.at = add i64 %at, %y
  %third.fits = icmp ult i64 %third.at, %size
  br i1 %third.fits, label %third, label %third.fails
third:
  %sum = add i8 %low, %high
  ret i8 %sum
first.fails:
  call void @fail(i64 %at)
  unreachable
second.fails:
  call void @fail(i64 %second.at)
  unreachable
third.fails:
  call void @fail(i64 %third.at)
  unreachable
}

; CHECK-LABEL: define i8 @refused_calls_between_checks(
; CHECK-NOT: .checked
define i8 @refused_calls_between_checks(ptr %p, i64 %size, i64 %at) {
entry:
  %first.fits = icmp ult i64 %at, %size
  br i1 %first.fits, label %first, label %first.fails
first:
  %low.address = getelementptr i8, ptr %p, i64 %at
  %low = load i8, ptr %low.address
  call void @show(i64 %at)
  %second.at = add i64 %at, 1
  %second.fits = icmp ult i64 %second.at, %size
  br i1 %second.fits, label %second, label %second.fails
second:
  %high.address = getelementptr i8, ptr %p, i64 %second.at
  %high = load i8, ptr %high.address
  call void @show(i64 %at)
  %third.at = add i64 %at, 2
  %third.fits = icmp ult i64 %third.at, %size
  br i1 %third.fits, label %third, label %third.fails
third:
  %sum = add i8 %low, %high
  ret i8 %sum
first.fails:
  call void @fail(i64 %at)
  unreachable
second.fails:
  call void @fail(i64 %second.at)
  unreachable
third.fails:
  call void @fail(i64 %third.at)
  unreachable
}

define i32 @main() {
  %sum = call i8 @neighbours(ptr @bytes, i64 4, i64 1)
  %wide = zext i8 %sum to i64
  call void @show(i64 %wide)
  ; The third check fails, and shows its own index.
  call i8 @neighbours(ptr @bytes, i64 4, i64 2)
  ret i32 0
}
