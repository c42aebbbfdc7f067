// Each switch stops the loop that needs it, and bisection counts loops in order.
// RUN: changed() { froe-c++ -O2 -c %s -o %t.o -Rpass=froe -fno-caret-diagnostics "$@" 2>&1; }
// RUN: changed | FileCheck %s --check-prefixes=RANGE,MEMORY
// RUN: changed -froe-range=false | not grep switches.cpp:12:3
// RUN: changed -froe-memory=false | FileCheck %s --check-prefix=RANGE --implicit-check-not=remark
// RUN: changed -froe-growth=0 | count 0
// RUN: changed -froe-bisect=0 | count 0
// RUN: changed -froe-bisect=1 | FileCheck %s --check-prefix=RANGE --implicit-check-not=remark

void clamped(int *__restrict Out, const int *In, long N) {
  // RANGE: switches.cpp:[[@LINE+1]]:3: remark:
  for (long I = 0; I < N; I++)
    Out[I] = In[I] + In[I + 1 < N ? I + 1 : I];
}

void reloaded(unsigned char **Rows, long N) {
  // MEMORY: switches.cpp:[[@LINE+1]]:3: remark:
  for (long I = 0; I < N; I++)
    Rows[0][I] ^= 1;
}
