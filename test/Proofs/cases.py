"""Prints loops of one block, each with one condition or operation for the planner to remove."""

import itertools
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "Exhaustive"))

from builder import CHECKED, PREDICATES, PRELUDE, constant  # noqa: E402
from counter_loops import operations, start, step_value, updates  # noqa: E402

# Products and masks of two unknowns are not linear. The exhaustive tests cover them.
LEFT_OUT = {"smul", "umul", "mask", "wrap.mask", "toggle", "double"}


def with_plan(f):
    """A select that is plain to decide: a loop with nothing to remove gets no plan."""
    f.emit(f.select(constant("i1", 1), f.data(), 0))


def loop(type, name, step, flags, body):
    """`body` takes the function, two counters and the bound, and gives an index or a condition."""
    f = start(type, name, type, step, flags)
    first, second = f.variable(f.arguments[0]), f.variable(f.arguments[1])
    gain = step_value(f, step)
    with f.loop() as own:
        i, j = first.get(), second.get()
        result = body(f, i, j, f.arguments[1])
        f.emit(
            f.load("i8", f.offset(f.arguments[2], f.select(result, i, j) if result.type == "i1" else result))
        )
        with_plan(f)
        first.set(f.op(f"add {flags}", i, gain))
        second.set(f.op("add", j, -2))
        f.repeat(own, f.compare("ne", f.data(), 0))
    return f


def compares(type):
    steps = itertools.cycle([(1, ""), (-1, "nsw"), (3, ""), ("run-time", ""), (1, "nsw")])
    for predicate in PREDICATES:
        for name, right in [
            ("constant", lambda j, n: constant(type, 100)),
            ("bound", lambda j, n: n),
            ("counter", lambda j, n: j),
        ]:

            def body(f, i, j, n, predicate=predicate, right=right):
                return f.compare(predicate, i, right(j, n))

            yield loop(type, f"{predicate}.{name}", *next(steps), body)


def latches(type):
    for predicate, step in zip(PREDICATES[1:], itertools.cycle([1, -1, 3])):
        f = start(type, "latch", predicate, type)
        counter = f.variable(f.arguments[0])
        with f.loop() as own:
            with_plan(f)
            counter.set(f.op("add", counter.get(), step))
            f.repeat(own, f.compare(predicate, counter.get(), f.arguments[1]))
        yield f


def folds(type, checked=False):
    steps = itertools.cycle([(1, ""), (-1, ""), (1, "nsw")])
    for name, operation in operations(type).items():

        def body(f, i, j, n, operation=operation):
            return operation(f, i, n)

        if name not in LEFT_OUT and checked == (name.split(".")[0] in CHECKED):
            yield loop(type, name, *next(steps), body)


def overflows(type):
    return folds(type, checked=True)


def state(type):
    for name, update in updates().items():
        f = start(type, "state", name, type)
        carried, counter = f.variable(f.arguments[0]), f.variable(constant(type, 0))
        with f.loop() as own:
            x, k = carried.get(), counter.get()
            f.emit(f.load("i8", f.offset(f.arguments[2], x)))
            with_plan(f)
            carried.set(update(f, x, k, f.arguments[1]))
            counter.set(f.op("add", k, 1))
            f.repeat(own, f.compare("ne", f.data(), 0))
        if name not in LEFT_OUT:
            yield f


if __name__ == "__main__":
    families = {family.__name__: family for family in [compares, latches, folds, overflows, state]}
    type, *names = sys.argv[1:]
    print(PRELUDE, *(f for name in names or families for f in families[name](type)), sep="\n\n")
