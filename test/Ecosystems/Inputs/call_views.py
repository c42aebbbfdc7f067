"""Calls the extension on one case, and prints what it wrote even if it fails."""

import sys
from array import array

import views

# The source's length and stride, then the first index and the end.
length, stride, first, count = (int(word) for word in sys.argv[1].split(","))
to = array("d", [0] * 300)
source = memoryview(array("d", (i * i for i in range(length * stride))))[::stride]
try:
    views.differences(to, source, first, count)
finally:
    print(sum(x != 0 for x in to), "written, digest", hash(tuple(to)), flush=True)
