// A failing call keeps its line, and a copy's debug records describe the copy's
// own values. A hoisted load belongs to the loop's line, not to its own.
// RUN: %clang -O2 -g -fno-discard-value-names -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - | FileCheck %s

_Noreturn void out_of_range(long);

// CHECK-LABEL: @scale(
// CHECK: {{^}}froe.entry
// CHECK: load i8, ptr %factor, align 1, !dbg ![[HOISTED:[0-9]+]]
// CHECK: .steady:
// CHECK: [[LOADED:%[^ ]+]] = load i8
// CHECK: #dbg_value(i8 [[LOADED]], ![[ITEM:[0-9]+]]
// CHECK: call void @out_of_range({{.*}} !dbg ![[FAILURE:[0-9]+]]
// CHECK: ![[ITEM]] = !DILocalVariable(name: "item"
// CHECK: ![[HOISTED]] = !DILocation(line: [[@LINE+2]],
void scale(char *items, const char *factor, long size, long n) {
  for (long i = 0; i < n; i++) {
    if (i >= size)
      // CHECK: ![[FAILURE]] = !DILocation(line: [[@LINE+1]],
      out_of_range(i);
    char item = items[i];
    items[i] = item * *factor;
  }
}
