"""Loops over two pointers into the arena, which overlap in every way and end at an unmapped page."""

import itertools
from contextlib import contextmanager

from builder import Function, constant


def start(*parts, fires=True):
    """A function of two pointers and a length, which may be zero."""
    return Function(".".join(map(str, parts)), "ptr", "ptr", ("i64", 12), fires=fires)


@contextmanager
def each(f):
    length = f.arguments[2]
    with f.when(f.compare("ne", length, 0)), f.counted(length) as both:
        yield both


def element(f, pointer, index, type, shift=0):
    return f.offset(pointer, f.op("add", index, shift), type, "inbounds")


def hoists():
    for stored, loaded, step, place in itertools.product(
        ["i8", "i32"], ["i8", "i32"], [1, -1], ["always", "sometimes", "after-exit"]
    ):
        f = start("hoist", stored, loaded, step, place)
        out, field, _ = f.arguments
        with each(f) as (loop, k):
            target = element(f, out, f.op("mul", k, step), stored)
            old = f.load(stored, target)
            if place == "after-exit":
                f.leave_unless(loop, f.compare("ne", f.op("and", old, 7), 3))
            with f.when(
                f.compare("ne", f.op("and", old, 3), 0) if place == "sometimes" else constant("i1", 1)
            ):
                f.store(f.op("add", old, f.resize(f.op("add", f.load(loaded, field), 1), stored)), target)
        yield f


def overwritten_headers():
    """A vector's length and pointer live in the arena, where its elements may overwrite them."""
    for type, rotated in itertools.product(["i8", "i16"], [False, True]):
        f = start("header", type, "rotated" if rotated else "plain")
        elements, header, length = f.arguments
        size = f.offset(header, 8)
        f.store(elements, header)
        f.store(f.cast("trunc", length, "i8"), size)
        counter = f.variable(constant("i8", 0))
        with f.loop() as loop:
            if not rotated:
                f.leave_unless(loop, f.compare("ult", counter.get(), f.load("i8", size)))
            target = f.offset(f.load("ptr", header), f.cast("zext", counter.get(), "i64"), type)
            f.store(f.op("xor", f.load(type, target), 2), target)
            counter.set(f.op("add", counter.get(), 1))
            f.repeat(loop, f.compare("ult", counter.get(), f.load("i8", size)) if rotated else None)
        yield f
    for place in ["always", "guarded"]:
        f = start("chain", place)
        out, index, length = f.arguments
        with each(f) as (_, k):
            f.store(f.cast("trunc", f.op("mul", k, 9), "i8"), element(f, out, k, "i8"))
            with f.when(f.compare("ugt", length, 5) if place == "guarded" else constant("i1", 1)):
                f.emit(f.load("i8", f.offset(index, f.cast("zext", f.load("i8", index), "i64"))))
        yield f


def promotions():
    for cell, read, shape in itertools.product(
        ["i8", "i32"], ["i8", "i16"], ["sum", "sometimes", "last", "exit", "slow-path", "inner"]
    ):
        f = start("promote", cell, read, shape)
        source, total, _ = f.arguments
        with each(f) as (loop, k):
            x = f.resize(f.load(read, element(f, source, k, read)), cell)
            odd = f.compare("ne", f.op("and", x, 3), 0)
            if shape == "last":
                with f.when(odd):
                    f.store(x, total)
            elif shape == "inner":
                with f.counted(2) as (_, j):
                    f.emit(f.select(f.compare("eq", f.op("add", k, j), 0), 0, x))
                f.store(f.op("add", f.load(cell, total), x), total)
            else:
                with f.when(odd if shape == "sometimes" else constant("i1", 1)):
                    f.store(f.op("add", f.load(cell, total), x), total)
            if shape == "exit":
                f.leave_unless(loop, odd)
            if shape == "slow-path":
                with f.when(f.compare("eq", f.op("and", x, 3), 1)):
                    f.emit(f.load(cell, total), "cold")
        yield f
    for type in ["i8", "i16"]:
        f = start("cursor", type)
        out, position, _ = f.arguments
        with each(f) as (loop, k):
            at = f.load("i8", position)
            f.leave_unless(loop, f.compare("ult", at, 12))
            f.store(f.op("add", at, 1), position)
            f.store(f.cast("trunc", k, type), f.offset(out, f.cast("zext", at, "i64"), type))
        yield f
    for type in ["i8", "i16"]:
        f = start("two-cells", type)
        first, second, _ = f.arguments
        with each(f):
            f.store(f.op("add", f.load(type, first), f.resize(f.load("i8", second), type)), first)
        yield f
    f = start("histogram")
    counts, total, _ = f.arguments
    with each(f):
        bucket = f.offset(counts, f.cast("zext", f.op("and", f.data(), 7), "i64"), "i16")
        f.store(f.op("add", f.load("i16", bucket), f.resize(f.load("i8", total), "i16")), bucket)
    yield f


def carries():
    for type, step, taps in itertools.product(["i8", "i16"], [1, -1, 2], [(0, 1), (0, 2), (0, 1, 3)]):
        f = start("neighbours", type, step, *taps)
        source, out, _ = f.arguments
        with each(f) as (_, k):
            at = f.op("mul", k, step)
            total = constant(type, 0)
            for tap in taps:
                x = f.load(type, element(f, source, at, type, tap * step))
                total = f.op("sub", f.op("xor", f.op("mul", x, 5), 9), total)
            f.store(total, element(f, out, at, type))
        yield f
    for type, step, distances in itertools.product(["i8", "i16"], [1, -1], [(1,), (2,), (1, 2), (1, 3)]):
        f = start("recurrence", type, step, *distances)
        out, other, _ = f.arguments
        with each(f) as (_, k):
            at = f.op("mul", k, step)
            total = f.cast("trunc", k, type)
            for distance in distances:
                total = f.op(
                    "add", f.op("mul", total, 3), f.load(type, element(f, out, at, type, -distance * step))
                )
            f.store(total, element(f, out, at, type))
            # A narrower store, which can land inside a carried value.
            f.store(f.cast("trunc", f.op("add", k, 40), "i8"), element(f, other, k, "i8"))
        yield f
    # The loop may leave before it has loaded what the entry would load for it.
    f = Function("neighbours.left-early", "ptr", "ptr", ("i64", 12), ("i64", 4))
    source, out, _, stop = f.arguments
    with each(f) as (loop, k):
        f.leave_unless(loop, f.compare("ne", k, stop))
        loads = [f.load("i8", element(f, source, k, "i8", tap)) for tap in (0, 3)]
        near, far = (f.op("xor", f.op("mul", x, 5), 9) for x in loads)
        f.store(f.op("sub", near, far), element(f, out, k, "i8"))
    yield f
    for shift in range(-3, 3):
        f = start("clobber", shift, fires=False)
        out, other, _ = f.arguments
        with each(f) as (_, k):
            here = element(f, out, k, "i16")
            f.store(f.op("add", f.load("i16", f.offset(here, -2)), f.load("i16", other)), here)
            f.store(constant("i8", 9), f.offset(here, shift))
        yield f


def strides():
    for type in ["i8", "i16"]:
        f = Function(f"stride.{type}", "ptr", "ptr", ("i64", 5), ("i64", 4))
        out, field, _, stride = f.arguments
        with each(f) as (_, k):
            f.store(f.op("add", f.load(type, field), 1), element(f, out, f.op("mul", k, stride), type))
        yield f


def reloads():
    """What GVN makes of a field: a phi, which only the path with a store loads again."""
    for type, strided in itertools.product(["i8", "i16"], [False, True]):
        f = Function(f"reload.{type}.{strided}", "ptr", "ptr", ("i64", 5), ("i64", 4))
        out, base, _, stride = f.arguments
        stride = stride if strided else constant("i64", 1)
        field = f.offset(base, f.op("mul", stride, 3))
        with f.when(f.compare("ne", f.arguments[2], 0)):
            limit = f.variable(f.load(type, field))
            f.store(constant("i8", 6), f.offset(out, 9))
            with f.counted(f.arguments[2]) as (_, k):
                target = element(f, out, f.op("mul", k, stride), type)
                with f.when(f.compare("ugt", f.load(type, target), limit.get())):
                    f.store(f.op("add", limit.get(), 1), target)
                    limit.set(f.load(type, field))
        yield f


def extrema():
    """A store for each new record, which is read from memory or kept in a phi."""
    for predicate, in_phi in itertools.product(["slt", "ugt", "sle", "uge", "ne"], [False, True]):
        f = start("extremum", predicate, in_phi)
        cell, items, _ = f.arguments
        # The phi need not start as the cell does.
        best = f.variable(f.load("i8", items))
        with each(f) as (loop, k):
            item = f.op("sub", f.load("i8", element(f, items, k, "i8")), 2)
            f.leave_unless(loop, f.compare("ne", item, 4))
            with f.when(f.compare(predicate, item, best.get() if in_phi else f.load("i8", cell))):
                f.store(item, cell)
                best.set(item)
        yield f


FAMILIES = [reloads, extrema, hoists, overwritten_headers, promotions, carries, strides]
