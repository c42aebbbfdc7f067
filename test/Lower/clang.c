// It is opt-in.
// RUN: clang -O2 -fpass-plugin=%plugin -S -emit-llvm %s -o - | grep getelementptr
//
// DEFINE: %{lowering} = env FROE_OPTIONS=-froe-lower-gep clang -fpass-plugin=%plugin
// RUN: %{lowering} -O0 -g -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=getelementptr
// RUN: %{lowering} -O2 -g -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=getelementptr
// CHECK: shl i64 {{.*}} !dbg [[PLACE:![0-9]+]]
// CHECK: inttoptr {{.*}} !dbg [[PLACE]]
//
// With link-time optimization, the linker does it.
// DEFINE: %{link} = %{lowering} -O2 -fPIC -shared -fuse-ld=lld -Wl,--load-pass-plugin=%plugin,--save-temps
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{lowering} -O2 -fPIC -flto -c %s -o full.o && llvm-dis full.o -o - | grep getelementptr
// RUN: %{link} -flto full.o -o full.so
// RUN: llvm-dis full.so.0.5.precodegen.bc -o - | FileCheck %s --check-prefix=LTO --implicit-check-not=getelementptr
// RUN: %{lowering} -O2 -fPIC -flto=thin -c %s -o thin.o
// RUN: %{link} -flto=thin thin.o -o thin.so
// RUN: llvm-dis thin.o.5.precodegen.bc -o - | FileCheck %s --check-prefix=LTO --implicit-check-not=getelementptr
// LTO: inttoptr

int table[8];

int pick(const int *from, int index) {
  int *third = &table[2];
  // CHECK: [[PLACE]] = !DILocation(line: [[@LINE+1]],
  return from[index] + *third;
}
