"""Loops over counters: one family for each way in which the iteration number decides something."""

import itertools
from contextlib import contextmanager

from builder import CHECKED, CLAMPS, PREDICATES, Function, constant

STEPS = [1, -1, 3, 0, "run-time"]
FLAGS = ["", "nsw", "nuw"]
TRIPS = 12


def start(type, *parts, fires=True):
    """A function of a start value, a bound and the arena."""
    name = ".".join(str(part).replace(" ", "-") for part in parts if part != "")
    return Function(name, type, type, ("ptr", 1), fires=fires)


def step_value(f, step):
    bound = f.arguments[1]
    return f.op("sub", f.op("and", bound, 7), 3) if step == "run-time" else constant(bound.type, step)


@contextmanager
def stepping(f, step, flags=""):
    """A counted loop in which a second counter moves from the first argument. Yields that one."""
    counter, gain = f.variable(f.arguments[0]), step_value(f, step)
    with f.counted(TRIPS):
        value = counter.get()
        yield value
        if flags == "nuw" and step != "run-time" and step < 0:
            counter.set(f.op("sub nuw", value, -step))
        else:
            counter.set(f.op(f"add {flags}", value, gain))
    f.emit(counter.get())


@contextmanager
def sometimes(f):
    """Runs the body on a few iterations. Yields a function that records a value."""
    with f.noting() as note, f.when(f.compare("ult", f.data(), 30)):
        yield note


def observe(f, value):
    f.emit(value)
    f.index_with(value, f.arguments[2])


def compares(type):
    flags = itertools.cycle([*FLAGS, ""])
    for predicate, step, right in itertools.product(PREDICATES, STEPS, ["bound", "constant", "counter"]):
        flag = next(flags)
        f = start(type, "compare", predicate, step, right, flag, fires=right != "constant" or step != 0)
        other = f.variable(constant(type, 100) if right == "constant" else f.arguments[1])
        with stepping(f, step, flag) as i:
            with f.when(f.compare(predicate, i, other.get())) as otherwise:
                f.emit(1)
                otherwise()
                f.emit(2)
            if right == "counter":
                other.set(f.op("add", other.get(), -2))
        yield f


def guarded_compares(type):
    """The bound is compared only on some iterations, so it may be poison; twins differ only in a flag."""
    for predicate, flag in itertools.product(["slt", "sge", "ult", "eq"], ["nsw", "nuw"]):
        f = start(type, "guarded", predicate, flag)
        with stepping(f, -1, flag if flag == "nsw" else "") as i:
            with sometimes(f) as note:
                note(f.select(f.compare(predicate, f.op(f"add {flag}", i, -3), f.arguments[1]), i, 1))
            f.emit(f.select(f.compare(predicate, f.op("add", i, -3), f.arguments[1]), i, 2))
        yield f
    for opcode in ["udiv", "sdiv", "srem", "shl", "lshr"]:
        f = start(type, "guarded", opcode)
        with stepping(f, 1) as i, sometimes(f) as note:
            bound = f.op(opcode, f.arguments[0], f.arguments[1])
            note(f.select(f.compare("slt", i, bound), i, 1))
        yield f
    f = start(type, "guarded", "rarely")
    with stepping(f, 1) as i, sometimes(f) as note, f.when(f.compare("slt", i, f.arguments[1])):
        note(i)
    yield f
    f = Function("guarded.pointer", "ptr", "ptr")
    with f.counted(TRIPS) as (_, k), sometimes(f) as note:
        note(f.select(f.compare("ult", f.offset(f.arguments[0], k), f.arguments[1]), k, 99))
    yield f


def exits(type):
    shapes = itertools.cycle(["latch", "header", "middle", "both", "rare", "joined", "latch"])
    for predicate, step in itertools.product(PREDICATES, [1, -1, 3, -4, "run-time"]):
        shape = next(shapes)
        f = start(type, "exit", predicate, step, shape, fires=predicate != "eq")
        counter, gain, bound = f.variable(f.arguments[0]), step_value(f, step), f.arguments[1]
        with f.loop() as loop:
            i = counter.get()
            if shape in ("header", "both"):
                f.leave_unless(loop, f.compare(predicate, i, bound))
            f.emit(f.select(f.compare("ne", i, 5), i, 0))
            counter.set(f.op("add", i, gain))
            stays = f.compare(predicate, counter.get(), bound)
            if shape == "middle":
                f.leave_unless(loop, stays)
            if shape == "rare":
                with f.when(f.compare("ult", f.data(), 99)):
                    f.leave_unless(loop, stays)
            if shape == "joined":
                stays = f.select(stays, f.compare("ne", i, 77), 0)
            if shape == "both":
                stays = f.compare("sgt", i, -99)
            f.repeat(loop, stays if shape in ("latch", "both", "joined") else None)
        f.emit(counter.get())
        yield f


def operations(type):
    """Each takes a function, the counter and the bound, and gives a value that may become affine."""
    wide, width = "i64", int(type[1:])
    table = {}
    for name in CLAMPS:
        table[name] = lambda f, i, n, name=name: f.intrinsic(name, i, n)
        table[name + ".constant"] = lambda f, i, n, name=name: f.intrinsic(name, i, 100)
    table["abs"] = lambda f, i, n: f.intrinsic("abs", f.op("sub", i, n), constant("i1", 0))
    for name in CHECKED:
        table[name] = lambda f, i, n, name=name: f.select(f.checked(name, i, n)[1], 0, i)
        table[name + ".constant"] = lambda f, i, n, name=name: f.select(f.checked(name, i, 3)[1], 0, i)
    for name in ["urem", "srem", "udiv", "sdiv"]:
        table[name] = lambda f, i, n, name=name: f.op(name, i, n)
        table[name + ".constant"] = lambda f, i, n, name=name: f.op(name, i, 37)
    table["mask"] = lambda f, i, n: f.op("and", i, n)
    table["mask.constant"] = lambda f, i, n: f.op("and", i, 31)
    table["mask.shifted"] = lambda f, i, n: f.op("and", f.op("add", f.op("shl", i, 1), n), 0x7E)
    for name in ["lshr", "ashr"]:
        table[name] = lambda f, i, n, name=name: f.op(name, f.op("add", f.op("shl", i, 1), n), 1)
        table[name + ".page"] = lambda f, i, n, name=name: f.op(name, f.op("add", i, n), 4)
        table[name + ".constant"] = lambda f, i, n, name=name: f.op(
            name, f.op("add", f.op("shl", i, 2), 7), 2
        )
    for name in ["sext", "zext", "zext nneg"]:
        if width < 64:
            table[name] = lambda f, i, n, name=name: f.cast(name, f.op("add", i, n), wide)
        if width > 8:
            table[name + ".trunc"] = lambda f, i, n, name=name: f.cast(name, f.cast("trunc", i, "i8"), wide)
    if width == 64:
        table["mask.wide"] = lambda f, i, n: f.op("and", f.op("add", i, n), 0xFFFFFFFF)
    return table


def folds(type):
    steps, flags = itertools.cycle([-1, 3, -2, "run-time", 2]), itertools.cycle(FLAGS)
    for name, operation in operations(type).items():
        for step, flag in [(1, ""), (next(steps), next(flags))]:
            f = start(type, "fold", name, step, flag, fires=step == 1 and name[:4] not in ("lshr", "ashr"))
            with stepping(f, step, flag) as i:
                value = operation(f, i, f.arguments[1])
                observe(f, value)
                f.emit(f.select(f.compare("ne", i, 1), value, 0))
            yield f


def updates():
    """Each gives the next value of a variable, from its value, the iteration number and the bound."""

    def wrap(predicate):
        return lambda f, x, k, n: f.select(f.compare(predicate, f.op("add", x, 1), n), 0, f.op("add", x, 1))

    return {
        **{f"wrap.{predicate}": wrap(predicate) for predicate in ["eq", "uge", "sgt"]},
        "wrap.down": lambda f, x, k, n: f.op("add", f.select(f.compare("eq", x, 0), n, x), -1),
        "wrap.remainder": lambda f, x, k, n: f.op("urem", f.op("add", x, 1), n),
        "wrap.mask": lambda f, x, k, n: f.op("and", f.op("add", x, 1), n),
        "saturate": lambda f, x, k, n: f.intrinsic("smin", f.op("add", x, 2), n),
        "saturate.flag": lambda f, x, k, n: f.op("add", x, f.cast("zext", f.compare("ult", x, n), x.type)),
        "trail": lambda f, x, k, n: f.op("add", k, n),
        "trail.nsw": lambda f, x, k, n: f.op("add nsw", k, n),
        "trail.unless": lambda f, x, k, n: f.select(f.compare("ne", k, n), k, x),
        "flag": lambda f, x, k, n: constant(x.type, 0),
        "settle": lambda f, x, k, n: n,
        "toggle": lambda f, x, k, n: f.op("xor", x, 1),
        "double": lambda f, x, k, n: f.op("shl", x, 1),
    }


def state(type):
    for (name, update), predicate in itertools.product(updates().items(), ["slt", "ult", "ne"]):
        f = start(type, "state", name, predicate, fires=name not in ("toggle", "double", "wrap.remainder"))
        carried, bound = f.variable(f.arguments[0]), f.arguments[1]
        with f.counted(TRIPS, type) as (_, k):
            x = carried.get()
            observe(f, f.select(f.compare(predicate, x, f.op("add", bound, 2)), x, k))
            carried.set(update(f, x, k, bound))
        f.emit(carried.get())
        yield f


def tags(type):
    """Odd numbers are small integers; anything else, or an overflow, takes a slow path that rejoins."""
    for source, rejoin, checked in itertools.product(["data", "bound", "constant"], [1, 2], [False, True]):
        f = start(type, "tag", source, rejoin, "checked" if checked else "")
        total = f.variable(f.arguments[0])
        with f.counted(TRIPS):
            x = total.get()
            y = {"bound": f.arguments[1], "constant": constant(type, 3)}.get(source) or f.resize(
                f.data(), type
            )
            fast = f.compare("ne", f.op("and", f.op("and", x, y), 1), 0)
            with f.when(fast) as otherwise:
                result, overflowed = f.checked("sadd", x, f.op("add", y, -1))
                total.set(result)
                if checked:
                    with f.when(overflowed):
                        f.emit(x, "cold")
                        total.set(4)
                otherwise()
                f.emit(y, "cold")
                total.set(f.op("add", f.op("shl", f.resize(f.data(), type), 1), rejoin))
            f.emit(f.select(f.compare("eq", f.op("and", total.get(), 1), 0), 0, f.op("ashr", total.get(), 1)))
        yield f


def bits(type):
    """Tests of bits that the entry can settle alone: of a value that keeps them, and of a counter."""
    f = start(type, "bits", "kept")
    word = f.variable(f.arguments[0])
    with f.counted(TRIPS):
        with f.when(f.compare("eq", f.op("and", word.get(), 1), 0)):
            f.emit(word.get(), "cold")
        word.set(f.op("xor", word.get(), f.op("shl", f.resize(f.data(), type), 1)))
    yield f
    f = start(type, "bits", "high")
    with stepping(f, 1) as i:
        high = f.op("and", f.op("or", i, f.resize(f.op("and", f.data(), 3), type)), -16)
        with f.when(f.compare("ne", high, 0)):
            f.emit(i, "cold")
    yield f


def nests(type):
    shapes = itertools.cycle([(3, 1), ("bound", 1), (2, -2), ("bound", 3), (3, "run-time")])
    for predicate, step in itertools.product(PREDICATES, [1, -1]):
        taps, stride = next(shapes)
        f = start(type, "nest", predicate, step, taps, stride)
        bound, gain = f.arguments[1], step_value(f, stride)
        taps = f.op("and", bound, 3) if taps == "bound" else taps
        with stepping(f, step) as i, f.noting() as note, f.counted(taps, type) as (_, j):
            at = f.op("add", i, f.op("mul", j, gain))
            with f.when(f.compare(predicate, at, bound)):
                note(at)
        yield f


def cursors(type):
    """A counter that an inner loop advances, which may end sooner than its bound suggests."""
    for predicate, (step, before) in itertools.product(PREDICATES[1:], [(1, False), (3, True), (-2, False)]):
        f = start(type, "cursor", predicate, step, fires=False)
        first, bound = f.arguments[:2]
        at = f.variable(first)
        with f.counted(6) as _, f.noting() as note:
            j = f.variable(f.op("and", first, -2))
            with f.loop() as inner:
                earlier = j.get()
                f.emit(f.select(f.compare("ne", at.get(), 20), at.get(), 0))
                at.set(f.op("add", at.get(), 1))
                j.set(f.op("add", earlier, step))
                f.repeat(inner, f.compare(predicate, earlier if before else j.get(), bound))
            note(at.get())
        yield f


def closed_ranges(type):
    """The latch of an inclusive range, and others that only look like it."""
    pairs = [("uge", "ugt"), ("sge", "sgt"), ("ule", "ult"), ("sle", "slt"), ("eq", "sgt"), ("eq", "ult")]
    pairs += [("ugt", "ugt"), ("sge", "ugt"), ("uge", "uge")]
    for (at_end, past), step, guarded in itertools.product(pairs, [1, -1], [False, True]):
        f = start(type, "closed", at_end, past, step, guarded, fires=False)
        first, last = f.arguments[:2]
        with (
            f.counted(2),
            f.when(f.op("xor", f.compare(past, first, last), -1) if guarded else constant("i1", 1)),
        ):
            k = f.variable(first)
            with f.loop() as inner:
                now = k.get()
                f.emit(f.select(f.compare("ne", now, 20), now, 0))
                done = f.compare(at_end, now, last)
                if at_end == "eq":
                    k.set(f.select(done, last, f.op("add", now, step)))
                else:
                    k.set(
                        f.op("add", now, f.cast("zext" if step > 0 else "sext", f.op("xor", done, -1), type))
                    )
                f.branch(f.op("or", done, f.compare(past, k.get(), last)), inner.exit, inner.top)
            f.emit(k.get())
        yield f


def long_rows(type):
    """The span of an inner loop that is long enough would wrap around."""
    f = start(type, "long-row")
    with stepping(f, 1) as i, f.counted(f.arguments[1], type) as (_, j):
        at = f.op("add", i, f.op("shl", j, 2))
        f.emit(f.select(f.compare("ne", at, 20), at, 0))
    yield f


def quotients(type):
    """How a check on a size asks whether a product would overflow."""
    for shape in range(3):
        f = start(type, "quotient", shape, fires=False)
        bound = f.arguments[1]
        with stepping(f, 1) as i:
            left, dividend, divisor = [(i, i, bound), (bound, bound, i), (f.op("and", bound, 7), bound, i)][
                shape
            ]
            with f.when(f.compare("ugt", left, f.op("udiv", f.op("xor", dividend, -1), divisor))):
                f.emit(i, "cold")
        yield f


def invariants(type):
    """No window moves, so nothing but the entry's own limit bounds the steady loop."""
    for predicate in ["eq", "slt"]:
        f = start(type, "invariant", predicate)
        with f.loop() as loop:
            with f.noting() as note, f.when(f.compare(predicate, *f.arguments[:2])):
                note(f.data())
            f.repeat(loop, f.compare("ugt", f.data(), 30))
        yield f


def laps(type):
    """Remainders and masks of a counter that spans one lap, which need no division on entry."""
    for opcode, periods, shift in itertools.product(["urem", "srem", "and"], [0, 1, 2], [-1, 1]):
        f = start(type, "lap", opcode, periods, shift, fires=False)
        length = f.arguments[1]
        counter = f.variable(constant(type, 0))
        with f.loop() as loop:
            x = f.op("add", f.op("add", counter.get(), shift), f.op("mul", length, periods))
            observe(f, f.op(opcode, x, f.op("add", length, -1) if opcode == "and" else length))
            counter.set(f.op("add", counter.get(), 1))
            f.repeat(loop, f.compare("ne", counter.get(), length))
        yield f


def switches(type):
    for step in STEPS:
        f = start(type, "switch", step, fires=step != 0)
        with stepping(f, step) as i:
            f.switch(f.op("sub", i, f.arguments[1]), [0, 1, -100], lambda case, f=f: f.emit(case or 7))
        yield f


FAMILIES = [
    compares,
    guarded_compares,
    exits,
    folds,
    state,
    tags,
    bits,
    nests,
    cursors,
    closed_ranges,
    long_rows,
    quotients,
    invariants,
    laps,
    switches,
]
