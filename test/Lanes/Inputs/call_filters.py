"""Prints the results of filters.correlate, also where it runs out of data."""

import importlib
from array import array

filters = importlib.import_module("filters")
data = array("d", [n * 7919 % 1000 / 7 for n in range(60)])
for size in range(1, 64):
    out = array("d", [0] * size)
    try:
        filters.correlate(out, data, data[9:14])
    except IndexError as error:
        print(error)
    print(*out)
