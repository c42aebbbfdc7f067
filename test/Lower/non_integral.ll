; RUN: %opt -passes=froe-lower-gep -pass-remarks-missed=froe-lower-gep -S %s 2>&1 | FileCheck %s
; RUN: %opt -passes='froe-lower-gep<bytes>' -pass-remarks-missed=froe-lower-gep -S %s 2>&1 | FileCheck %s
target datalayout = "e-ni:1-p2:128:128:128:64"

; CHECK: remark: {{.*}} getelementptr kept: pointers in address space 1 are not integers
; CHECK: remark: {{.*}} address space 2
; CHECK: %kept = getelementptr inbounds i32, ptr addrspace(1) %managed, i32 %i
; CHECK: shl i64
define void @f(ptr addrspace(1) %managed, ptr %plain, i32 %i) {
  %kept = getelementptr inbounds i32, ptr addrspace(1) %managed, i32 %i
  %lowered = getelementptr inbounds i32, ptr %plain, i32 %i
  store ptr addrspace(1) %kept, ptr %lowered
  ret void
}

; CHECK: %kept = getelementptr i32, ptr addrspace(2) %fat, i32 %i
define ptr addrspace(2) @wider_than_its_index(ptr addrspace(2) %fat, i32 %i) {
  %kept = getelementptr i32, ptr addrspace(2) %fat, i32 %i
  ret ptr addrspace(2) %kept
}
