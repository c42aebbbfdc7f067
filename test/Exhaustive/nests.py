"""Nests over two pointers into the arena, with every pair of small counts, of integers and of floats."""

import itertools
from contextlib import contextmanager

from builder import REALS, Function, constant

SIZES = {"i8": 1, "i16": 2, "i32": 4, "float": 4, "double": 8}


class Nest(Function):
    """Writes through `out` and reads through `source`, with up to 10 outer iterations."""

    def __init__(self, type, *name, second=None, attributes=""):
        pointer = f"ptr align {SIZES[type]}"
        parameters = pointer, second or pointer, ("i64", 11), ("i64", 4)
        super().__init__(".".join(map(str, [*name, type])), *parameters, fires=False)
        self.head += " " + attributes
        self.type, self.is_real = type, type in REALS
        self.out, self.source, self.outer, self.inner = self.arguments

    @contextmanager
    def each(self, count):
        with self.when(self.compare("sgt", count, 0)), self.counted(count) as both:
            yield both

    def at(self, pointer, index):
        return self.offset(pointer, index, self.type, "inbounds")

    def read(self, index):
        return self.load(self.type, self.at(self.source, index))

    def write(self, value, index):
        self.store(value, self.at(self.out, index))

    def plus(self, *indices):
        total, *rest = indices
        for index in rest:
            total = self.op("add nsw", total, index)
        return total

    def times(self, index, factor):
        return self.op("mul nsw", index, factor)

    def zero(self):
        return self.variable(constant(self.type, 0))

    def multiply_add(self, x, y, total, contracts=False):
        """An integer sum may overflow, which gives poison."""
        if contracts:
            return self.define(x.type, f"call {x.type} @llvm.fmuladd({x}, {y}, {total})")
        if self.is_real:
            return self.op("fadd", total, self.op("fmul", x, y))
        return self.op("add nsw", total, self.op("mul nsw", x, y))

    def add_product(self, total, x, y):
        total.set(self.multiply_add(x, y, total.get()))

    def exceeds(self, value, whole, real):
        if value.type in REALS:
            return self.define("i1", f"fcmp ogt {value}, {constant(value.type, real).name}")
        return self.compare("sgt", value, whole)

    def emit_bits(self, value):
        self.emit(self.cast("bitcast", value, f"i{8 * SIZES[value.type]}"))


def filters():
    for type, place in itertools.product(SIZES, ["register", "memory"]):
        for contracts in [False, True][: 1 + (type in REALS)]:
            f = Nest(type, "filter", place, *["fmuladd"] * contracts)
            with f.each(f.outer) as (_, i):
                total = f.zero()
                if place == "memory":
                    total.slot = f.at(f.out, i)
                with f.each(f.inner) as (_, k):
                    total.set(f.multiply_add(f.read(f.plus(i, k)), f.read(k), total.get(), contracts))
                f.write(total.get(), i)
            yield f


def inner_counts():
    for type, kind in itertools.product(["i8", "float"], ["rising", "falling", "loaded", "until", "break"]):
        f = Nest(type, "count", kind)
        with f.each(f.outer) as (_, i):
            total, count = f.zero(), f.inner
            if kind == "rising":
                count = f.plus(i, f.inner)
            elif kind == "falling":
                count = f.op("sub nsw", f.outer, i)
            elif kind == "loaded":
                count = f.op("and", f.cast("zext", f.load("i8", f.at(f.source, i)), "i64"), 3)
            with f.each(count) as (loop, k):
                x = f.read(k if kind == "rising" else f.plus(i, k))
                if kind == "break":
                    f.leave_unless(loop, f.exceeds(x, 1, 0))
                f.add_product(total, x, f.read(k))
                if kind == "until":
                    f.leave_unless(loop, f.op("xor", f.exceeds(total.get(), 20, 2), 1))
            f.write(total.get(), i)
        yield f


def accesses():
    loads = {
        "reversed": lambda f, i, k: f.op("sub nsw", k, i),
        "pairs": lambda f, i, k: f.plus(f.times(i, 2), k),
        "triples": lambda f, i, k: f.plus(f.times(i, 3), k),
        "rows": lambda f, i, k: f.plus(f.times(i, f.inner), k),
        "columns": lambda f, i, k: f.plus(f.times(k, f.outer), i),
    }
    cases = [(load, 1) for load in loads] + [("columns", -1), ("columns", 2)]
    for type, (load, step) in itertools.product(["i8", "float"], cases):
        f = Nest(type, "access", load, step, attributes='"gaps"' * (load in ("pairs", "triples")))
        with f.each(f.outer) as (_, i):
            total = f.zero()
            with f.each(f.inner) as (_, k):
                f.add_product(total, f.read(loads[load](f, i, k)), f.read(k))
            f.write(total.get(), f.times(i, step))
        yield f
    for type in ["i8", "i32"]:
        f = Nest(type, "transpose")
        with f.each(f.outer) as (_, i), f.each(f.inner) as (_, k):
            f.write(f.read(loads["rows"](f, i, k)), loads["columns"](f, i, k))
        yield f


def branches():
    """What an idle lane must not do: load, store, divide, or branch on its poison."""
    kinds = ["padded", "diagonal", "store", "divide", "overflow"]
    for type, kind in [*itertools.product(["i8"], kinds), *itertools.product(["float"], kinds[:3])]:
        f = Nest(type, "branch", kind)
        with f.each(f.outer) as (_, i):
            total = f.zero()
            with f.each(f.inner) as (_, k):
                index = f.plus(i, k, -1 if kind == "padded" else 0)
                if kind == "padded":
                    condition = f.compare("ult", index, f.outer)
                elif kind == "diagonal":
                    condition = f.compare("ne", i, k)
                elif kind == "overflow":
                    condition = f.compare("slt", f.read(index), 4)
                else:
                    condition = f.exceeds(f.read(index), 0, 0)
                with f.when(condition):
                    x = f.read(index)
                    if kind == "divide":
                        x = f.op("sdiv", constant(type, 9), x)
                    if kind == "overflow":
                        with f.when(f.compare("sgt", f.op("mul nsw", x, 40), 50)):
                            f.add_product(total, x, x)
                    else:
                        f.add_product(total, x, f.read(k))
            with f.when(f.exceeds(total.get(), 9, 1) if kind == "store" else constant("i1", 1)):
                f.write(total.get(), i)
        yield f


def pitches():
    """Each element is updated from one in the row above, for every pitch from -6 to 12."""
    for type, shift in itertools.product(["i8", "float"], [0, 1, -1]):
        f = Nest(type, "pitch", shift, second=("i64", 19))
        pitch, f.source = f.op("sub nsw", f.source, 6), f.out
        with f.each(f.outer) as (_, x), f.each(f.inner) as (_, y):
            above = f.plus(f.times(y, pitch), x)
            here = f.plus(above, pitch)
            f.write(f.multiply_add(f.read(f.plus(above, shift)), constant(type, 2), f.read(here)), here)
        yield f


def outer_effects():
    for type, kind in itertools.product(["i16", "float"], ["total", "last", "check", "inner-check", "twice"]):
        f = Nest(type, "outer", kind)
        kept = f.zero()
        with f.each(f.outer) as (outer, i):
            total = f.zero()
            with f.each(f.inner) as (_, k):
                if kind == "inner-check":
                    f.leave_unless(outer, f.compare("ult", f.plus(i, k), 8))
                f.add_product(total, f.read(f.plus(i, k)), constant(type, 3))
            if kind == "check":
                f.leave_unless(outer, f.exceeds(total.get(), 1500, -1))
            if kind == "twice":
                first = total.get()
                with f.each(f.inner) as (_, k):
                    f.add_product(total, f.read(f.plus(i, k)), f.op("fsub" if f.is_real else "xor", first, 1))
            f.write(total.get(), i)
            if kind == "total":
                kept.set(f.op("fadd" if f.is_real else "add", kept.get(), total.get()))
            elif kind == "last":
                kept.set(total.get())
        f.emit_bits(kept.get())
        yield f


def mixed_widths():
    f = Nest("i8", "widen", "float")
    with f.each(f.outer) as (_, i):
        total = f.variable(constant("float", 0))
        with f.each(f.inner) as (_, k):
            x = f.cast("uitofp", f.read(f.plus(i, k)), "float")
            total.set(f.op("fadd", total.get(), f.define("float", f"call float @llvm.sqrt({x})")))
        f.write(f.cast("fptoui", total.get(), "i8"), i)
    yield f
    f = Nest("float", "widen", "double")
    with f.each(f.outer) as (_, i):
        total = f.variable(constant("double", 0))
        with f.each(f.inner) as (_, k):
            x = f.cast("fpext", f.read(f.plus(i, k)), "double")
            f.add_product(total, x, x)
        f.write(f.cast("fptrunc", total.get(), "float"), i)
    yield f


FAMILIES = [filters, inner_counts, accesses, branches, pitches, outer_effects, mixed_widths]
