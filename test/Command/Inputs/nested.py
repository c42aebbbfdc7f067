"""Prints input that is nested DEPTH deep: nested.py KIND DEPTH"""

import sys

kind, depth = sys.argv[1], int(sys.argv[2])


def nest(opening, middle, closing):
    return opening * depth + middle + closing * depth


def chain(first, link):
    """Each line names the one before, so no bracket is inside another."""
    return "\n".join([first, *(link.format(n + 1, n) for n in range(depth))])


KINDS = {
    "arrays.json": nest("[", "", "]"),
    "objects.json": nest('{"\\"}":', "1", "}"),
    "quoted.json": '{"format": "froe-report", "version": 1, "loops": [], "sources": {"a.c": "\\"%s"}}' % ("[" * depth),
    "type.ll": "@g = external global " + nest("[1 x ", "i8", "]"),
    "constant.ll": "@g = global i64 " + nest("add (i64 ", "ptrtoint (ptr @g to i64)", ", i64 1)"),
    "metadata.ll": "!named = !{!0}\n!0 = " + nest("!{", "", "}"),
    "quoted.ll": f'; {"(" * depth}\n@g = constant [{depth} x i8] c"{"[" * depth}"',
    "chain.ll": chain("%t0 = type i8", "%t{} = type [1 x %t{}]") + f"\n@g = global %t{depth} undef",
}
print(KINDS[kind])
