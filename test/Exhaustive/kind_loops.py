"""Loops with regions, invariant divisors, modes, and accesses that only some iterations make."""

import itertools
from collections.abc import Iterator

from builder import PREDICATES, Function, Value, constant
from memory_loops import each, element, start


def name_of(*parts: object) -> str:
    return ".".join(map(str, parts)).replace(" ", "-")


def regions() -> Iterator[Function]:
    """A counter that starts anywhere, even at its type's limits, is compared with any bound."""
    shapes = ["plain", "abs", "smax", "umin", "usub.sat", "sext"]
    ways = itertools.cycle([(1, ""), (-1, "nsw"), (3, ""), (1, "nsw"), (-2, ""), (1, "nuw"), (2, "nsw")])
    for type, shape, predicate in itertools.product(["i32", "i64"], shapes, PREDICATES):
        step, flag = next(ways)
        f = Function(
            name_of("region", type, shape, predicate, step, flag), type, type, ("i64", 7), fires=False
        )
        first, bound, _ = f.arguments
        with f.noting() as note, each(f) as (_, k):
            x = f.op(f"add {flag}", first, f.op("mul nsw", f.resize(k, type), step))
            if shape == "abs":
                x = f.define(type, f"call {type} @llvm.abs({x}, i1 {str(bool(flag)).lower()})")
            elif shape == "sext":
                x, bound = f.resize(f.resize(x, "i32"), "i64"), f.resize(bound, "i64")
            elif shape != "plain":
                x = f.intrinsic(shape, x, f.op("xor", bound, 3))
            with f.when(f.compare(predicate, x, bound)):
                note(x if step > 0 else k)
        yield f


def chains() -> Iterator[Function]:
    """Regions in any order, with a pointer that steps, a last value, and an exit on data."""
    for first, second, leaves in itertools.product(["slt", "eq", "uge"], ["sle", "ne", "ugt"], [False, True]):
        f = Function(
            name_of("chain", first, second, leaves), "ptr align 16", ("i32", 8), ("i64", 8), ("i32", 8)
        )
        pointer, one, _, other = f.arguments
        cursor, last = f.variable(pointer), f.variable(constant("i8", 1))
        with each(f) as (loop, k):
            x, at = f.op("sub", f.resize(k, "i32"), one), cursor.get()
            with f.when(f.compare(first, x, other)) as otherwise:
                f.store(last.get(), at)
                otherwise()
                with f.when(f.compare(second, f.resize(k, "i32"), other)):
                    last.set(f.load("i8", at))
                    if leaves:
                        f.leave_unless(loop, f.compare("ne", last.get(), 3))
            cursor.set(f.offset(at, 1, flags="inbounds"))
        f.emit(cursor.get())
        f.emit(last.get())
        yield f


def divisions() -> Iterator[Function]:
    """Every pair of bytes; and wider pairs near the limits of their types."""
    for type, opcode in itertools.product(["i8", "i16", "i32"], ["udiv", "sdiv", "urem", "srem"]):
        for guarded in [False, True]:
            f = Function(name_of(opcode, type, guarded), type, type, ("i64", 4))
            first, divisor, _ = f.arguments
            with f.noting() as note, each(f) as (_, k):
                x = f.op("xor", first, f.resize(k, type))
                with f.when(f.compare("ult", x, divisor) if guarded else constant("i1", 1)):
                    note(f.op(opcode, x, divisor))
            yield f


def wraps() -> Iterator[Function]:
    """`while (at >= size) at -= size`, and `k % n` in a loop that does or does not stop at n."""
    for predicate in ["sge", "uge"]:
        f = Function(name_of("while", predicate), "ptr align 16", ("i32", 20), ("i64", 12), ("i32", 9))
        pointer, head, _, less = f.arguments
        size = f.op("add", less, 1)
        with f.noting() as note, each(f) as (_, k):
            at = f.variable(f.op("add", head, f.resize(k, "i32")))
            with f.loop() as laps:
                index = at.get()
                at.set(f.op("sub", index, size))
                f.repeat(laps, f.compare(predicate, index, size))
            note(f.load("i8", f.offset(pointer, index)))
        yield f
    for first, extra in itertools.product([0, 1], [0, 1]):
        f = Function(name_of("remainder", first, extra), "i8", fires=False)
        counter = f.variable(constant("i8", first))
        with f.noting() as note, f.loop() as loop:
            note(f.op("urem", counter.get(), f.arguments[0]))
            counter.set(f.op("add", counter.get(), 1))
            f.repeat(loop, f.compare("ne", counter.get(), f.op("add", f.arguments[0], first + extra)))
        yield f


def modes() -> Iterator[Function]:
    """The stores may reach the mode."""
    for cases in [[0, 1], [0, 1, 2, 3, 5]]:
        f = start("mode", len(cases))
        out, mode, _ = f.arguments
        with each(f) as (_, k):
            at = element(f, out, k, "i8")

            def arm(case: int | None, f: Function = f, at: Value = at) -> None:
                if case is not None:
                    f.store(f.op("add", f.load("i8", at), case + 1), at)

            f.switch(f.op("and", f.load("i8", mode), 7), cases, arm)
        yield f


def pairs() -> Iterator[Function]:
    """A second extremum in the `else` of the first. The branch also records where it was taken."""
    for first, second in itertools.product(["slt", "ugt"], ["slt", "sgt", "ult"]):
        f = start("pair", first, second)
        items, cells, _ = f.arguments
        other, where = f.offset(cells, 1), f.variable(constant("i64", -1))
        with each(f) as (_, k):
            item = f.op("sub", f.load("i8", element(f, items, k, "i8")), 2)
            with f.when(f.compare(first, item, f.load("i8", cells))) as otherwise:
                f.store(item, cells)
                otherwise()
                with f.when(f.compare(second, item, f.load("i8", other))):
                    f.store(item, other)
                    where.set(k)
        f.emit(where.get())
        yield f


def arms() -> Iterator[Function]:
    """Both arms load a cell, and one loads what was stored some iterations ago."""
    for back, type in itertools.product([1, 2], ["i8", "i16"]):
        f = start("arm", back, type)
        out, cell, _ = f.arguments
        with each(f) as (_, k):
            at, result = element(f, out, k, type), f.variable(constant(type, 0))
            with f.when(f.compare("eq", f.op("and", f.load(type, at), 1), 0)) as otherwise:
                result.set(f.load(type, cell))
                otherwise()
                result.set(f.op("add", f.load(type, cell), f.load(type, element(f, out, k, type, -back))))
            f.store(result.get(), at)
        yield f


def enclosed() -> Iterator[Function]:
    """A conditional load between two certain ones, or beyond them. A store may come first."""
    for place, type, stores_first in itertools.product([-1, 1, 2, 3], ["i8", "i16"], [False, True]):
        f = start("enclosed", place, type, stores_first, fires=False)
        f.head += ' "gaps"'
        row, out, length = f.arguments
        with each(f) as (_, k):
            total = f.variable(f.op("add", *(f.load("i8", element(f, row, k, "i8", n)) for n in [0, 2])))
            if stores_first:
                f.store(total.get(), element(f, out, k, "i8"))
            with f.when(f.compare("eq", f.op("and", total.get(), 1), 0)):
                total.set(f.resize(f.load(type, element(f, row, k, "i8", place)), "i8"))
            with f.when(f.compare("ult", f.op("add", k, 1), length)):
                f.store(total.get(), element(f, out, k, "i8"))
        yield f


FAMILIES = [regions, chains, divisions, wraps, modes, pairs, arms, enclosed]
