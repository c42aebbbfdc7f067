; The tests' opt stops at each kind of stale analysis, and only then.
; DEFINE: %{all} = require<domtree>,require<postdomtree>,require<loops>,require<memoryssa>,print<scalar-evolution>
; RUN: %opt -disable-output %s -passes='%{all},indvars,instcombine'

; RUN: not %opt -disable-output %s -passes='%{all},plant-block' 2>&1 | FileCheck %s --check-prefix=BLOCK
; BLOCK: error: stale dominator tree of count
; BLOCK-NEXT: error: stale post-dominator tree of count
; BLOCK-NEXT: error: stale loops of count

; RUN: not %opt -disable-output %s -passes='%{all},plant-store' 2>&1 | FileCheck %s --check-prefix=STORE
; STORE: error: stale memory SSA of count

; RUN: not --crash %opt -disable-output %s -passes='%{all},plant-bound' 2>&1 | FileCheck %s --check-prefix=BOUND
; BOUND: Trip Count for Loop {{.*}}%loop

; An analysis that is dropped later, as Froe drops all when it ends, must be right until then.
; RUN: not %opt -disable-output %s -passes='%{all},plant-block,instcombine,invalidate<all>' 2>&1 | FileCheck %s --check-prefix=BLOCK

define void @count(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
