; The default is -O3 for the module's own target, whatever the host is.
; RUN: froe opt %s -o %t.ll && FileCheck %s < %t.ll
; CHECK: target datalayout = "e-m:e
; CHECK: store <4 x i32>
; RUN: froe opt %s -o /dev/null -print-pass-numbers 2>&1 | grep -i "Running pass .*froe.* on count"
;
; Content tells the formats apart, and the name of the output chooses one.
; RUN: froe opt %s -o %t.named-like.spv --passes=verify && llvm-dis %t.named-like.spv -o /dev/null
; RUN: cat %t.named-like.spv | froe opt - -o - | llvm-dis | FileCheck %s
;
; RUN: froe opt %s -o - -S --passes='function(instcombine,froe-lower-gep)' | FileCheck %s --check-prefix=LOWERED
; RUN: froe opt %s -o - -S --passes='default<O2>,froe,froe-lower-gep' | FileCheck %s --check-prefix=LOWERED
; RUN: froe opt %s -o - -S --passes='froe-lower-gep,loop-mssa(licm)' | FileCheck %s --check-prefix=LOWERED
; RUN: froe opt %s -o - -S -froe-lower-gep | FileCheck %s --check-prefix=LOWERED
; LOWERED-NOT: getelementptr
; LOWERED:     inttoptr
; LOWERED-NOT: getelementptr
;
; As Windows saves it, in place, under a name with a space and an accent.
; RUN: rm -rf %t && mkdir %t
; RUN: (printf '\357\273\277'; sed 's/$/\r/' %s) > '%t/café au lait.ll'
; RUN: froe opt '%t/café au lait.ll' -o '%t/café au lait.ll' && FileCheck %s < '%t/café au lait.ll'
; RUN: iconv -f UTF-8 -t UTF-16 %s | froe opt - -o - -S | FileCheck %s
target triple = "aarch64-unknown-linux-gnu"

define void @count(ptr %to) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %to, i32 %i
  store i32 %i, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4096
  br i1 %more, label %loop, label %done
done:
  ret void
}
