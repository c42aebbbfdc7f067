; A loop that its data ends or diverts gets a head, groups, and itself as the tail.
;
; REQUIRES: x86_64
; RUN: %opt -passes=froe-scans -froe-force -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %same-output

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @show(i64)

define weak void @release() nounwind willreturn {
  ret void
}

; What is read ahead comes through a hidden pointer, is frozen, and loses its metadata.
; CHECK-LABEL: define i64 @find(
; CHECK: and i64 {{.*}}, 4095
; CHECK: call noundef ptr asm "", "=r,0"(ptr
; CHECK: [[X:%.*]] = load <4 x i32>, ptr %{{[^,]*}}, align 1{{$}}
; CHECK-NEXT: freeze <4 x i32> [[X]]
define i64 @find(ptr %a, i64 %n, i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p, !range !0, !noundef !{}
  %found = icmp eq i32 %x, %key
  br i1 %found, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %at = phi i64 [ %i, %loop ], [ -1, %latch ]
  ret i64 %at
}

; The store comes after the test of the group.
; CHECK-LABEL: define i64 @copy(
; CHECK: load <4 x i32>
; CHECK-NOT: store
; CHECK: br i1 {{.*}}, label %froe.scan.event
; CHECK: store <4 x i32>
define i64 @copy(ptr %out, ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %q = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i32 %x, 90
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

; The original reads every element, so no page matters.
; CHECK-LABEL: define i64 @greatest(
; CHECK-NOT: 4095
; CHECK: icmp ugt <4 x i32>
define i64 @greatest(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi i32 [ 70, %entry ], [ %most.next, %loop ]
  %at = phi i64 [ -1, %entry ], [ %at.next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %wins = icmp ugt i32 %x, %most
  %most.next = select i1 %wins, i32 %x, i32 %most
  %at.next = select i1 %wins, i64 %i, i64 %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %at.next
}

; A call that frees nothing may still end the loop, and the array with it.
; CHECK-LABEL: define void @ends_in_a_call(
; CHECK: and i64 {{.*}}, 4095
define void @ends_in_a_call(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %x = load i8, ptr %p
  %rare = icmp eq i8 %x, 9
  br i1 %rare, label %event, label %latch
event:
  call void @show(i64 %i) nofree nosync
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The original may never read `b`, so to read it is an event.
; CHECK-LABEL: define void @conditional_stream(
; CHECK: froe.group:
; CHECK-NOT: %b
; CHECK: store <16 x i8>
define void @conditional_stream(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %x = load i8, ptr %p
  %plain = icmp ugt i8 %x, 9
  br i1 %plain, label %latch, label %other
other:
  %q = getelementptr inbounds i8, ptr %b, i64 %i
  %y = load i8, ptr %q
  br label %latch
latch:
  %z = phi i8 [ %x, %loop ], [ %y, %other ]
  store i8 %z, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i8 %z, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The last iteration read `b`, but its rare path may have unmapped that.
; CHECK-LABEL: define void @refused_freed_stream(
; CHECK-NOT: froe
define void @refused_freed_stream(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %x = load i8, ptr %p
  %ends = icmp eq i8 %x, 0
  br i1 %ends, label %exit, label %other
other:
  %q = getelementptr inbounds i8, ptr %b, i64 %i
  %y = load i8, ptr %q
  %rare = icmp eq i8 %y, 9
  br i1 %rare, label %event, label %latch
event:
  call void @release()
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  br label %loop
exit:
  ret void
}

; The same of a key that the entry would load.
; CHECK-LABEL: define void @refused_freed_key(
; CHECK-NOT: froe
define void @refused_freed_key(ptr %a, ptr %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %x = load i8, ptr %p
  %ends = icmp eq i8 %x, 0
  br i1 %ends, label %exit, label %other
other:
  %y = load i8, ptr %key
  %rare = icmp eq i8 %x, %y
  br i1 %rare, label %event, label %latch
event:
  call void @release()
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  br label %loop
exit:
  ret void
}

; CHECK-LABEL: define void @refused_address_space(
; CHECK-NOT: froe
define void @refused_address_space(ptr addrspace(256) %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr addrspace(256) %a, i64 %i
  %x = load i8, ptr addrspace(256) %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ugt i8 %x, 9
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @refused_strict_floats(
; CHECK-NOT: froe
define void @refused_strict_floats(ptr %a) strictfp {
entry:
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  %x = load float, ptr %p
  %next = getelementptr inbounds float, ptr %p, i64 1
  %more = call i1 @llvm.is.fpclass.f32(float %x, i32 256) strictfp
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define i32 @main(
define i32 @main() {
entry:
  %a = alloca [100 x i32]
  %out = alloca [100 x i32]
  br label %fill
fill:
  %k = phi i32 [ 0, %entry ], [ %k.next, %fill ]
  %p = getelementptr i32, ptr %a, i32 %k
  store i32 %k, ptr %p
  %k.next = add i32 %k, 1
  %fills = icmp ult i32 %k.next, 100
  br i1 %fills, label %fill, label %try
try:
  %key = phi i32 [ 0, %fill ], [ %key.next, %try ]
  %wide = zext i32 %key to i64
  %found = call i64 @find(ptr %a, i64 80, i32 %key)
  call void @show(i64 %found)
  %from = getelementptr i32, ptr %a, i32 %key
  %copied = call i64 @copy(ptr %out, ptr %from)
  %middle = getelementptr i32, ptr %out, i64 40
  %words = load i64, ptr %middle, align 4
  call void @show(i64 %copied)
  call void @show(i64 %words)
  %at = call i64 @greatest(ptr %a, i64 %wide)
  call void @show(i64 %at)
  %key.next = add i32 %key, 1
  %tries = icmp ult i32 %key.next, 100
  br i1 %tries, label %try, label %exit
exit:
  ret i32 0
}

!0 = !{i32 0, i32 100}
