; A value that each iteration decodes and encodes again is carried decoded.
;
; RUN: %opt -passes=froe-unbox -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

declare void @show(i64)

; CHECK-LABEL: define void @tagged_integer(
; CHECK: [[START:%.*]] = lshr i64 %first, 1
; CHECK: %froe.unboxed = phi i64 [ [[START]], %entry ], [ %product, %latch ]
; CHECK: %product = mul i64 %froe.unboxed, %factor
define void @tagged_integer(i64 %first, i64 %factor) {
entry:
  br label %loop
loop:
  %word = phi i64 [ %first, %entry ], [ %encoded, %latch ]
  %plain = lshr i64 %word, 1
  %product = mul i64 %plain, %factor
  %fits = icmp ult i64 %product, u0x8000000000000000
  br i1 %fits, label %latch, label %exit
latch:
  %shifted = shl i64 %product, 1
  %encoded = or i64 %shifted, 1
  br label %loop
exit:
  call void @show(i64 %word)
  ret void
}

; The guard admits one value too many: 2^63 is encoded as zero.
; CHECK-LABEL: define void @refused_encoding_loses_a_bit(
; CHECK: %product = mul i64 %plain, %factor
define void @refused_encoding_loses_a_bit(i64 %first, i64 %factor) {
entry:
  br label %loop
loop:
  %word = phi i64 [ %first, %entry ], [ %encoded, %latch ]
  %plain = lshr i64 %word, 1
  %product = mul i64 %plain, %factor
  %fits = icmp ult i64 %product, u0x8000000000000001
  br i1 %fits, label %latch, label %exit
latch:
  %shifted = shl i64 %product, 1
  %encoded = or i64 %shifted, 1
  br label %loop
exit:
  call void @show(i64 %word)
  ret void
}

; CHECK-LABEL: define void @refused_second_variable(
; CHECK: %product = mul i64 %plain, %factor
define void @refused_second_variable(i64 %first, i64 %factor, i64 %tag) {
entry:
  br label %loop
loop:
  %word = phi i64 [ %first, %entry ], [ %encoded, %latch ]
  %plain = lshr i64 %word, 1
  %product = mul i64 %plain, %factor
  %fits = icmp ult i64 %product, u0x8000000000000000
  br i1 %fits, label %latch, label %exit
latch:
  %shifted = shl i64 %product, 1
  %encoded = or i64 %shifted, %tag
  br label %loop
exit:
  call void @show(i64 %word)
  ret void
}

define i32 @main() {
  call void @tagged_integer(i64 7, i64 2)
  ; This word is no valid encoding, and leaves the loop as it came.
  call void @tagged_integer(i64 -2, i64 2)
  call void @refused_second_variable(i64 7, i64 2, i64 3)
  ret i32 0
}
