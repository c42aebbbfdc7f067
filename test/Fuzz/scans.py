"""Compiles generated scans with Froe, and compares them bit for bit with the stock compiler's.

A failure prints its source and the flags. `--seed SEED --count 1` tries that scan again.
"""

import sys

import nests
import scan_writer

if __name__ == "__main__":
    sys.exit(nests.main(nests.Family("scan", scan_writer, "iterations at once", __doc__)))
