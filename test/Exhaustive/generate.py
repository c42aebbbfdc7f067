"""Prints a module of loops for compare-loops."""

import argparse
import random

import counter_loops
import kind_loops
import lane_loops
import memory_loops
from builder import PRELUDE
from random_loops import RandomLoop
from random_nests import RandomNest


def functions(arguments):
    for family in counter_loops.FAMILIES:
        if family.__name__ in arguments.families or "counters" in arguments.families:
            yield from family(arguments.type)
    for family in memory_loops.FAMILIES:
        if family.__name__ in arguments.families or "memory" in arguments.families:
            yield from family()
    for family in lane_loops.FAMILIES:
        if family.__name__ in arguments.families or "lanes" in arguments.families:
            yield from family()
    for family in kind_loops.FAMILIES:
        if family.__name__ in arguments.families:
            yield from family()
    for seed in range(arguments.seed, arguments.seed + arguments.random):
        rng = random.Random(seed)
        memory = rng.random() < 0.4
        type = rng.choice(["i8", "i32", "i64"] if memory else ["i8"] * 4 + ["i16", "i32", "i64", "i64"])
        yield RandomLoop(f"random.{seed}", rng, type, memory).f
    for seed in range(arguments.seed, arguments.seed + arguments.nests):
        yield RandomNest(random.Random(seed), f"nest.{seed}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    names = [
        family.__name__ for family in counter_loops.FAMILIES + memory_loops.FAMILIES + lane_loops.FAMILIES
    ]
    names += [family.__name__ for family in kind_loops.FAMILIES]
    parser.add_argument("families", nargs="*", help="counters, memory, lanes, or any of " + ", ".join(names))
    parser.add_argument("--type", default="i8", help="of the counters in the families")
    parser.add_argument("--random", type=int, default=0, help="how many random loops to add")
    parser.add_argument("--nests", type=int, default=0, help="how many random nests to add")
    parser.add_argument("--seed", type=int, default=0, help="of the first random loop")
    print(PRELUDE, *functions(parser.parse_args()), sep="\n\n")
