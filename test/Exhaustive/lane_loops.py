"""Small nests of integers and of floats. Each must get lanes, unless it is marked otherwise."""

import itertools
from contextlib import contextmanager

from builder import REALS, Function, constant

SIZES = {"i8": 1, "i16": 2, "i32": 4, "float": 4, "double": 8}


class Nest(Function):
    """Writes through `out` and reads through `source`, with up to 10 outer iterations."""

    def __init__(self, type, *name, second=None, attributes="", fires=True):
        pointer = f"ptr align {SIZES[type]}"
        parameters = pointer, second or pointer, ("i64", 11), ("i64", 4)
        super().__init__(".".join(map(str, [*name, type])), *parameters, fires=False)
        self.head += " " + attributes + ' "lanes"' * fires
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
        f = Nest(type, "count", kind, fires=kind != "loaded")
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
        f = Nest(type, "pitch", shift, second=("i64", 19), fires=shift == 0)
        pitch, f.source = f.op("sub nsw", f.source, 6), f.out
        with f.each(f.outer) as (_, x), f.each(f.inner) as (_, y):
            above = f.plus(f.times(y, pitch), x)
            here = f.plus(above, pitch)
            f.write(f.multiply_add(f.read(f.plus(above, shift)), constant(type, 2), f.read(here)), here)
        yield f


def outer_effects():
    for type, kind in itertools.product(["i16", "float"], ["total", "last", "check", "inner-check", "twice"]):
        f = Nest(type, "outer", kind, fires=kind != "check")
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


def loaded_addresses():
    """What only a scout can test: the store may overwrite an offset or a size, or any row."""
    for kind in ["columns", "rows", "sizes", "beside-one-row"]:
        f = Nest("i8", "loaded", kind)
        with f.each(f.outer) as (outer, i):
            total = f.zero()
            if kind == "rows":
                row = f.at(f.source, f.cast("zext", f.read(i), "i64"))
            with f.each(f.inner) as (_, k):
                if kind == "rows":
                    address = f.at(row, k)
                else:
                    loaded = f.cast("zext", f.read(k), "i64")
                    address = f.at(f.source, i if kind == "sizes" else f.plus(loaded, i))
                if kind == "sizes":
                    f.leave_unless(outer, f.compare("ult", i, loaded))
                f.add_product(total, f.load("i8", address), constant("i8", 2))
                if kind == "beside-one-row":
                    with f.when(f.compare("eq", k, 1)):
                        f.write(total.get(), i)
            if kind != "beside-one-row":
                f.write(total.get(), i)
        yield f


def shared_places():
    """Every iteration stores to the same elements, or to some that its data choose."""
    for shift in [0, 1, -1]:
        f = Nest("i8", "shared", "row", shift, fires=shift == 0)
        with f.each(f.outer) as (_, i), f.each(f.inner) as (_, k):
            old = f.load("i8", f.at(f.out, f.plus(k, shift)))
            f.write(f.multiply_add(old, constant("i8", 2), f.read(f.plus(i, k))), k)
        yield f
    f = Nest("i8", "shared", "total")
    with f.each(f.outer) as (_, i):
        total = f.zero()
        with f.each(f.inner) as (_, k):
            f.add_product(total, f.read(f.plus(i, k)), f.read(k))
        f.write(f.op("xor", f.op("shl", f.load("i8", f.out), 1), total.get()), 0)
    yield f


class NarrowNest(Function):
    """Has no memory, and every pair of bytes for its first index and its limit."""

    def __init__(self, *name):
        super().__init__(".".join(map(str, name)), "i8", "i8", fires=False)
        self.head += ' "lanes"'
        self.first, self.limit = self.arguments
        self.digest = self.variable(constant("i32", 0))

    def mix(self, total, value):
        total.set(self.op("add", self.op("mul", total.get(), 31), self.resize(value, "i32")))

    @contextmanager
    def summing(self, index):
        total = self.variable(self.resize(index, "i32"))
        yield total
        self.mix(self.digest, total.get())

    def finish(self):
        self.emit(self.digest.get())
        return self


def narrow_counts():
    """Counters that wrap, in a triangle and in the outer loop."""
    latches = [("ne", 1), ("ne", -1), ("ult", 1), ("slt", 1), ("ugt", -1), ("sgt", -1)]
    for (predicate, step), is_guarded in itertools.product(latches, [False, True]):
        f = NarrowNest("triangle", predicate, step, *["guarded"] * is_guarded)
        with f.counted(5, "i8") as (_, i), f.summing(i) as total:
            k = f.variable(f.op("add", f.first, i))
            enters = f.compare(predicate, k.get(), f.limit) if is_guarded else constant("i1", 1)
            with f.when(enters), f.loop() as loop:
                f.mix(total, k.get())
                k.set(f.op("add", k.get(), step))
                f.repeat(loop, f.compare(predicate, k.get(), f.limit))
        yield f.finish()
    for predicate, step in [*latches, ("ne", 3), ("ult", 3), ("sgt", -3), ("ne", "odd"), ("slt", "odd")]:
        f = NarrowNest("outer", predicate, step)
        i = f.variable(f.first)
        # An odd step reaches every number.
        step = f.op("or", f.op("ashr", f.first, 4), 1) if step == "odd" else step
        with f.loop() as loop:
            with f.summing(i.get()) as total, f.counted(2, "i8") as (_, k):
                f.mix(total, k)
            i.set(f.op("add", i.get(), step))
            f.repeat(loop, f.compare(predicate, i.get(), f.limit))
        yield f.finish()


def narrow_checks():
    for check in ["ne", "ult", "sle", "uge", "sgt", "sadd", "usub", "smul", "umul"]:
        f = NarrowNest("check", check)
        with f.counted(5, "i8") as (outer, i), f.summing(i) as total, f.counted(3, "i8") as (_, k):
            index = f.op("sub", f.op("add", f.first, f.op("mul", i, 2)), k)
            if len(check) == 4:
                passes = f.op("xor", f.checked(check, index, f.limit)[1], 1)
            else:
                passes = f.compare(check, index, f.limit)
            f.leave_unless(outer, passes)
            f.mix(total, index)
        yield f.finish()


FAMILIES = [filters, inner_counts, accesses, branches, pitches, outer_effects, mixed_widths]
FAMILIES += [loaded_addresses, shared_places, narrow_counts, narrow_checks]
