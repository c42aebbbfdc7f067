; The entry finds the address of a thread-local alias, which must not be frozen.
;
; RUN: %opt -passes=froe-scans -mtriple=x86_64 -S %s | FileCheck %s
; CHECK: froe.scan.entry:
; CHECK: call {{.*}}ptr @llvm.threadlocal.address.p0(ptr @alias)
; CHECK: load <{{[0-9]+}} x i8>

@wanted = thread_local global i8 0
@alias = thread_local alias i8, ptr @wanted

define i64 @local(ptr %text) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %own = call ptr @llvm.threadlocal.address.p0(ptr @alias)
  %wanted = load i8, ptr %own
  %at = getelementptr i8, ptr %text, i64 %i
  %byte = load i8, ptr %at
  %next = add i64 %i, 1
  %found = icmp eq i8 %byte, %wanted
  br i1 %found, label %exit, label %loop
exit:
  %end = phi i64 [ %i, %loop ]
  ret i64 %end
}
