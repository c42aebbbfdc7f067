"""Writes a C function that is large in one way: large.py checks|depth|loops COUNT"""

import sys

kind, count = sys.argv[1], int(sys.argv[2])
print("_Noreturn void fail(long); long next(void);")
print("void large(int *restrict out, const int *in, const long *sizes, long n) {")
if kind == "checks":
    print("for (long i = 0; i < n; i++) {")
    for k in range(count):
        print(f"if (i >= sizes[{k}]) fail({k});")
        print(f"out[i] += in[i + {k}];")
    print("}")
elif kind == "depth":
    for k in range(count):
        print(f"for (long i{k} = 0; i{k} < sizes[{k}]; i{k}++)")
    index = " + ".join(f"i{k}" for k in range(count))
    inside = " && ".join(f"i{k} > 0 && i{k} + 1 < n" for k in range(count))
    print(f"out[{index}] += {inside} ? in[{index}] : 1;")
else:
    for k in range(count):
        print(f"for (long i = 0; i < n; i++) out[i] += i + {k + 2} < n ? in[i + {k + 2}] : 0;")
        print("n = next();")
print("}")
