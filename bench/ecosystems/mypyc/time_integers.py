"""Prints each kernel's time with tagged integers and with native ones."""

import timeit
from functools import partial

import mk

assert mk.__file__.endswith(".so")
count = 16384
items = [i % 200 for i in range(count)]
arguments: dict[str, tuple[object, ...]] = {
    "mix": (count,),
    "checksum": (bytes(items), count),
    "dot": (items, items, count),
}
for name, given in arguments.items():
    tagged, native = (partial(getattr(mk, name + suffix), *given) for suffix in ("", "_native"))
    assert tagged() == native()
    print(name, *(f"{min(timeit.repeat(f, number=10, repeat=20)) * 1e5:.2f} us" for f in (tagged, native)))
