; Lane zero makes the inner loop's test for all lanes, even where it is idle and its signs differ.
; Older versions have no samesign.
; UNSUPPORTED: llvm-before-20
;
; RUN: compare-loops -min-entered=0 -samples=4000 %s

define void @f(ptr %out, i64 "values"="11" %n, i8 "values"="129" %first) "lanes" {
entry:
  %some = icmp sgt i64 %n, 0
  br i1 %some, label %outer, label %exit
outer:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  %low = phi i8 [ %first, %entry ], [ %low.next, %latch ]
  %wanted = icmp ne i64 %j, 0
  br i1 %wanted, label %inner, label %latch
inner:
  %k = phi i8 [ %low, %outer ], [ %k.next, %inner ]
  %sum = phi i64 [ %j, %outer ], [ %sum.next, %inner ]
  %sum.next = mul i64 %sum, 3
  %k.next = add i8 %k, 1
  %end = add i8 %low, 2
  %more = icmp samesign ult i8 %k, %end
  br i1 %more, label %inner, label %store
store:
  %to = getelementptr i8, ptr %out, i64 %j
  %byte = trunc i64 %sum.next to i8
  store i8 %byte, ptr %to
  br label %latch
latch:
  %low.next = add i8 %low, 8
  %j.next = add i64 %j, 1
  %again = icmp ne i64 %j.next, %n
  br i1 %again, label %outer, label %exit
exit:
  ret void
}
