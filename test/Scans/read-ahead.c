// Groups read ahead only on known targets, without sanitizers, and unless an option forbids it. Otherwise
// they keep to what the loop reads anyway, or to a variable.
//
// DEFINE: %{clang} = clang -O2 %load -Rpass=froe -Rpass-missed=froe -fno-caret-diagnostics -g -S %s -o %t.s
// DEFINE: %{x86} = %{clang} --target=x86_64-linux-gnu
// RUN: %{x86} 2>&1 | FileCheck %s --check-prefixes=CHECK,AHEAD
// RUN: %{clang} --target=aarch64-linux-gnu 2>&1 | FileCheck %s --check-prefixes=CHECK,AHEAD
// RUN: %{x86} -mllvm -froe-read-ahead=false 2>&1 | FileCheck %s --check-prefixes=CHECK,OFF
// RUN: %{clang} --target=powerpc64le-linux-gnu 2>&1 | FileCheck %s --check-prefixes=CHECK,UNKNOWN
// RUN: %{clang} --target=aarch64-linux-android -march=armv8-a+memtag -fsanitize=memtag-stack 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,UNKNOWN
// RUN: for flag in -fsanitize={address,hwaddress,memory,thread} -mllvm=-froe-{scans=false,bisect=0,growth=50}; do \
// RUN:   %{x86} $flag 2>&1 | not grep "at once" || exit 1; \
// RUN: done

long unknown(const char *text) {
  long i = 0;
  // AHEAD: read-ahead.c:[[@LINE+3]]:{{.*}} at once, reading ahead
  // OFF: read-ahead.c:[[@LINE+2]]:{{.*}} `text[i]` would have to be read ahead
  // UNKNOWN: read-ahead.c:[[@LINE+1]]:{{.*}} `text[i]` might not be readable ahead
  while (text[i] > 32) i++;
  return i;
}

char line[500];
long variable(void) {
  long i = 0;
  // CHECK: read-ahead.c:[[@LINE+1]]:{{.*}} at once [
  while (line[i] > 32) i++;
  return i;
}

long read_anyway(const float *a, long n) {
  long where = 0;
  float least = 0;
  // CHECK: read-ahead.c:[[@LINE+1]]:{{.*}} at once [
  for (long i = 0; i < n; i++)
    if (a[i] < least) least = a[i], where = i;
  return where;
}
