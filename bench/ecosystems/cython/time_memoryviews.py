"""Prints each kernel's time with Cython's checks and without them."""

import timeit
from functools import partial

import checked
import numpy as np
import unchecked

random = np.random.default_rng(1)
a, b = random.random((128, 128)), np.zeros((128, 128))
p, q = random.integers(0, 255, (128, 512), dtype=np.uint8), np.zeros((128, 512), np.uint8)
weights, values = random.integers(1, 200, 50, dtype=np.int32), random.integers(1, 99, 50, dtype=np.int32)
table = np.zeros((51, 1001), np.int32)
x, y = random.random(16384), random.random(16384)
arguments: dict[str, tuple[object, ...]] = {
    "axpy": (0.5, x, y, 16384),
    "jacobi": (a, b),
    "blur_strided": (p, q, 128, 512),
    "knapsack": (weights, values, table, 1000),
    "conv_flat": (x.astype("f"), y.astype("f"), 128, 128),
    "diff_wrap": (x[8:], y[8:]),
}
for name, given in arguments.items():
    calls = [partial(getattr(module, name), *given) for module in (checked, unchecked)]
    print(name, *(f"{min(timeit.repeat(call, number=10, repeat=20)) * 1e5:.2f} us" for call in calls))
