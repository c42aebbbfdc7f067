; RUN: %opt -passes=froe-lower-gep -S %s | FileCheck %s --implicit-check-not=getelementptr
; RUN: %opt -passes='froe-lower-gep<bytes>' -S %s | FileCheck %s --check-prefix=BYTES --implicit-check-not=inttoptr
target datalayout = "e-i64:64-p1:32:32"

%Point = type { i8, i32, [3 x i16] }
%Packed = type <{ i8, i32 }>
@points = global [4 x %Point] zeroinitializer

; CHECK-LABEL: @neighbours(
; CHECK-NEXT: [[BASE:%.*]] = ptrtoint ptr %a to i64
; CHECK-NEXT: [[WIDE:%.*]] = sext i32 %i to i64
; CHECK-NEXT: [[SCALED:%.*]] = shl i64 [[WIDE]], 4
; CHECK-NEXT: [[SHARED:%.*]] = add i64 [[BASE]], [[SCALED]]
; CHECK-NEXT: [[P:%.*]] = add i64 [[SHARED]], 4
; CHECK-NEXT: %p = inttoptr i64 [[P]] to ptr
; CHECK-NEXT: [[Q:%.*]] = add i64 [[SHARED]], 28
; CHECK-NEXT: %q = inttoptr i64 [[Q]] to ptr
; CHECK-NEXT: store ptr %p, ptr %q
; BYTES-LABEL: @neighbours(
; BYTES:      [[SHARED:%.*]] = getelementptr i8, ptr %a, i64
; BYTES-NEXT: %p = getelementptr i8, ptr [[SHARED]], i64 4
; BYTES-NEXT: %q = getelementptr i8, ptr [[SHARED]], i64 28
define void @neighbours(ptr %a, i32 %i) {
  %p = getelementptr inbounds %Point, ptr %a, i32 %i, i32 1
  %next = add nsw i32 %i, 1
  %q = getelementptr inbounds %Point, ptr %a, i32 %next, i32 2, i8 2
  store ptr %p, ptr %q
  ret void
}

; Without nsw, the sum must wrap before it is extended.
; CHECK-LABEL: @wrapping_index(
; CHECK: [[WIDE:%.*]] = sext i32 %next to i64
; CHECK: mul i64 [[WIDE]], 5
define ptr @wrapping_index(ptr %a, i32 %i) {
  %next = add i32 %i, 1
  %p = getelementptr %Packed, ptr %a, i32 %next
  ret ptr %p
}

; CHECK-LABEL: @narrow_pointer(
; CHECK: ptrtoint ptr addrspace(1) %a to i32
; CHECK: trunc i64 %i to i32
define ptr addrspace(1) @narrow_pointer(ptr addrspace(1) %a, i64 %i) {
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  ret ptr addrspace(1) %p
}

; CHECK-LABEL: @scalable(
; CHECK: [[VSCALE:%.*]] = call i64 @llvm.vscale.i64()
; CHECK: [[COUNT:%.*]] = mul i64 %i, [[VSCALE]]
; CHECK: shl i64 [[COUNT]], 5
; CHECK: shl i64 [[VSCALE]], 4
define ptr @scalable(ptr %a, i64 %i) {
  %p = getelementptr [2 x <vscale x 4 x i32>], ptr %a, i64 %i, i32 1
  ret ptr %p
}

; CHECK-LABEL: @scalable_lanes(
; CHECK: sext <vscale x 2 x i16> %i to <vscale x 2 x i64>
define <vscale x 2 x ptr> @scalable_lanes(ptr %a, <vscale x 2 x i16> %i) {
  %p = getelementptr i64, ptr %a, <vscale x 2 x i16> %i
  ret <vscale x 2 x ptr> %p
}

; One arm's sum does not dominate the other arm.
; CHECK-LABEL: @arms(
; CHECK-COUNT-2: shl i64 %i, 2
define ptr @arms(ptr %a, i64 %i, i1 %c) {
  br i1 %c, label %left, label %right
left:
  %p = getelementptr i32, ptr %a, i64 %i
  ret ptr %p
right:
  %q = getelementptr i32, ptr %a, i64 %i
  ret ptr %q
}

; These places accept nothing but a constant.
; CHECK-LABEL: @constants_only(
; CHECK: asm sideeffect "", "i"(ptr inttoptr (i64 add (i64 ptrtoint (ptr @points to i64), i64 20) to ptr))
; CHECK: catch ptr inttoptr (i64 add (i64 ptrtoint (ptr @points to i64), i64 16) to ptr)
; BYTES-LABEL: @constants_only(
; BYTES: catch ptr getelementptr (i8, ptr @points, i64 16)
define void @constants_only() personality ptr @unreachable_cycle {
  call void asm sideeffect "", "i"(ptr getelementptr (%Point, ptr @points, i64 1, i32 1))
  invoke void @unreachable_cycle() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr getelementptr (%Point, ptr @points, i64 1)
  br label %done
done:
  ret void
}

; CHECK-LABEL: define void @unreachable_cycle(
define void @unreachable_cycle() noinline optnone {
  ret void
never:
  %i = add i64 %i, 1
  %p = getelementptr i32, ptr %p, i64 %i
  %q = getelementptr i32, ptr %q, i64 0
  %r = getelementptr i32, ptr %s, i64 0
  %s = getelementptr i32, ptr %r, i64 0
  store ptr %p, ptr %q
  store ptr %r, ptr %s
  br label %never
}
