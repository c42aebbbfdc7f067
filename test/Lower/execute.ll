; RUN: lli %s | FileCheck %s
; RUN: %opt -passes=froe-lower-gep -S %s -o %t.ll
; RUN: not grep getelementptr %t.ll
; RUN: lli %t.ll | FileCheck %s
; RUN: %opt -passes='froe-lower-gep<bytes>' %s | lli | FileCheck %s
target datalayout = "e-i64:64"

%Inner = type { i8, i64 }
%Outer = type { i16, [3 x %Inner], <{ i8, i32 }>, {} }
@base = global [8 x %Outer] zeroinitializer
@format = constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(ptr %p) noinline {
  %address = ptrtoint ptr %p to i64
  %offset = sub i64 %address, ptrtoint (ptr @base to i64)
  call i32 (ptr, ...) @printf(ptr @format, i64 %offset)
  ret void
}

define void @show_lanes(<2 x ptr> %lanes) noinline {
  %first = extractelement <2 x ptr> %lanes, i32 0
  %second = extractelement <2 x ptr> %lanes, i32 1
  call void @show(ptr %first)
  call void @show(ptr %second)
  ret void
}

define void @all(ptr %a, i32 %minus_one, i8 %max, i128 %huge, i1 %true, <2 x i16> %two) noinline {
entry:
; CHECK: {{^}}-16{{$}}
  %nested = getelementptr %Outer, ptr %a, i32 %minus_one, i32 1, i64 2, i32 1
  call void @show(ptr %nested)
; CHECK-NEXT: {{^}}41{{$}}
  %packed = getelementptr %Outer, ptr %nested, i32 0, i32 2, i32 1
  call void @show(ptr %packed)
; CHECK-NEXT: {{^}}-512{{$}}
  %wrapped = add nuw i8 %max, 1
  %extended = sext i8 %wrapped to i32
  %negative = getelementptr i32, ptr %a, i32 %extended
  call void @show(ptr %negative)
; CHECK-NEXT: {{^}}6{{$}}
  %truncated = getelementptr [3 x i8], ptr %a, i128 %huge
  call void @show(ptr %truncated)
; CHECK-NEXT: {{^}}-8{{$}}
  %one_bit = getelementptr i64, ptr %a, i1 %true
  call void @show(ptr %one_bit)
; CHECK-NEXT: {{^}}-24{{$}}
; CHECK-NEXT: {{^}}56{{$}}
  %lanes = getelementptr %Inner, ptr %a, <2 x i16> %two, <2 x i32> splat (i32 1)
  call void @show_lanes(<2 x ptr> %lanes)
; CHECK-NEXT: {{^}}-26{{$}}
; CHECK-NEXT: {{^}}56{{$}}
  %moved = getelementptr [2 x i16], <2 x ptr> %lanes, i32 %minus_one, <2 x i64> <i64 1, i64 2>
  call void @show_lanes(<2 x ptr> %moved)
; CHECK-NEXT: {{^}}64{{$}}
; CHECK-NEXT: {{^}}3{{$}}
  call void @show_lanes(<2 x ptr> <ptr getelementptr (%Outer, ptr @base, i64 1), ptr getelementptr (i8, ptr getelementptr (i16, ptr @base, i32 2), i8 -1)>)
  switch i32 %minus_one, label %join [ i32 -1, label %join ]

; No constant can multiply an address, so this one needs instructions, in the predecessor.
; CHECK-NEXT: {{^}}60{{$}}
join:
  %chosen = phi { ptr } [ { ptr getelementptr ([3 x i8], ptr @base, i64 sub (i64 ptrtoint (ptr getelementptr (i32, ptr @base, i64 5) to i64), i64 ptrtoint (ptr @base to i64))) }, %entry ],
                        [ { ptr getelementptr ([3 x i8], ptr @base, i64 sub (i64 ptrtoint (ptr getelementptr (i32, ptr @base, i64 5) to i64), i64 ptrtoint (ptr @base to i64))) }, %entry ]
  %member = extractvalue { ptr } %chosen, 0
  call void @show(ptr %member)
  ret void
}

define i32 @main() {
  call void @all(ptr @base, i32 -1, i8 127, i128 18446744073709551618, i1 true, <2 x i16> <i16 -2, i16 3>)
  ret i32 0
}
