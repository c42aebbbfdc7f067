"""Compiles generated nests with small counts and short periods, and compares them with the stock compiler's.

A failure prints its source and the flags. `--seed SEED --count 1` tries that nest again.
"""

import sys

import nests
import small_writer

KINDS = ("has a copy for", "as one loop", "like channels", "stays in registers", "with a repeating pattern")
KINDS += ("for each value of a byte", "adds up in", "picks between", "row by row", "plain arithmetic")

if __name__ == "__main__":
    sys.exit(nests.main(nests.Family("nest", small_writer, "froe", __doc__, KINDS)))
