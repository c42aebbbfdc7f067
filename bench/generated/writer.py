"""Writes a loop from a seed, by choosing its shape, its guards, and what it reads, computes and writes.

No arithmetic overflows. Inputs are below 128 and factors at most 4, so a value stays under 2^16.
A call adds up at most 2^14 values, and the driver clears the outputs every 2^11 calls.
No float decays to a denormal, because each decaying recurrence adds a constant.
"""

import random
from collections.abc import Callable
from typing import TypeVar

from generated.loop import Loop, Parameter

T = TypeVar("T")

# Offsets reach up to REACH elements past a border, and must reflect or wrap into the smallest row.
REACH = 3
SMALLEST_SIZE, LARGEST_SIZE = REACH + 1, 1024
ROWS = 4

# The type of the input, and the type that arithmetic is done in.
TYPES = {
    ("uint8_t", "int"): 5,
    ("int8_t", "int"): 1,
    ("int16_t", "int"): 2,
    ("uint16_t", "int"): 1,
    ("int", "int"): 4,
    ("uint32_t", "uint32_t"): 2,
    ("int64_t", "int64_t"): 1,
    ("uint64_t", "uint64_t"): 1,
    ("uint8_t", "float"): 1,
    ("float", "float"): 5,
    ("double", "double"): 3,
}
SIGNED = {"int": "int", "long": "long", "unsigned": "int", "size_t": "long"}


def generate(seed: int) -> Loop:
    return Writer(seed).write()


def plus(base: str, offset: str) -> str:
    return f"{base} - {offset[1:]}" if offset.startswith("-") else f"{base} + {offset}"


class Writer:
    """The main loop counts `x`. Around it may be `y`, and inside it `k` for taps or `c` for channels."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.loop = Loop(f"loop_{seed}", in_struct=self.chance(0.25), restrict=self.chance(0.3))
        self.input_type, self.value_type = self.pick(TYPES)
        self.is_float = self.value_type in ("float", "double")
        self.output_type = self.value_type if self.is_float or self.chance(0.3) else self.input_type
        self.index_type = self.pick({"int": 6, "long": 1, "unsigned": 1, "size_t": 3})
        self.signed_type = SIGNED[self.index_type]
        self.has_rows = self.chance(0.5)
        self.down = self.chance(0.15)
        self.inner = self.pick({"": 13, "taps": 4, "channels": 3})
        self.checks = self.pick({"": 15, "flat": 4, "coordinates": 1})
        self.random_data = self.chance(0.6)
        self.border = self.pick(
            {"margin": 2, "padded": 6, "clamped": 4, "mirrored": 2, "wrapped": 2, "remainder": 1, "masked": 1}
        )
        self.skips_first = False
        self.compares_data = False
        self.positions = 0
        self.body: list[str] = []
        self.before: list[str] = []
        self.after: list[str] = []

        self.n = self.parameter(self.index_type, "n", "n")
        self.rows = self.parameter(self.index_type, "rows", ROWS) if self.has_rows else ""
        self.channels = self.short_count("channels", [1, 1, 2, 3, 4]) if self.inner == "channels" else ""
        self.step = self.choose_step()
        self.width = self.n
        if self.step:
            self.width = self.parameter(self.index_type, "width", f"n * {self.outside(self.step)}")

    def write(self) -> Loop:
        self.note(self.input_type.removesuffix("_t"), f"{self.index_type}-index")
        self.note_if(self.input_type != self.value_type and self.is_float, "to-float")
        self.note_if(self.loop.in_struct, "struct")
        self.note_if(self.loop.restrict, "restrict")
        self.note_if(self.has_rows, "rows")
        self.note_if(self.down, "down")
        self.note_if(bool(self.checks), "checked")
        self.write_body()
        statements = [self.main_header(), *self.body, "}"]
        if self.has_rows:
            statements = [self.counting("y", self.rows), *statements, "}"]
        self.loop.statements = [*self.before, *statements, *self.after]
        self.loop.elements = self.count_of("n")
        if self.compares_data:
            self.note("random-data" if self.random_data else "predictable-data")
        for parameter in self.loop.parameters.values():
            parameter.slides &= self.compares_data and self.random_data
        return self.loop

    # Choices and parameters

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, weights: dict[T, int]) -> T:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def note(self, *kinds: str) -> None:
        self.loop.kinds += [kind for kind in kinds if kind not in self.loop.kinds]

    def note_if(self, condition: bool, kind: str) -> None:
        if condition:
            self.note(kind)

    def apply(self, feature: Callable[[], T]) -> T:
        """A feature's kind is the name of its method."""
        self.note(feature.__name__.replace("_", "-"))
        return feature()

    def add(self, parameter: Parameter) -> str:
        """How the function refers to a parameter. The first one of a name stands."""
        self.loop.parameters.setdefault(parameter.name, parameter)
        return f"s->{parameter.name}" if self.loop.in_struct else parameter.name

    def parameter(self, type: str, name: str, value: str | int) -> str:
        return self.add(Parameter(type, name, str(value)))

    def outside(self, expression: str) -> str:
        """An expression in the function's parameters, as its caller writes it."""
        return expression.replace("s->", "")

    def constant_or_parameter(self, type: str, name: str, value: int) -> str:
        return str(value) if self.chance(0.4) else self.parameter(type, name, value)

    def short_count(self, name: str, counts: list[int]) -> str:
        count = self.random.choice(counts)
        constant = count > 1 and self.chance(0.4)
        self.note(name, f"{'constant' if constant else 'run-time'}-count")
        self.note_if(count == 1, "count-of-1")
        return str(count) if constant else self.parameter(self.index_type, name, count)

    def choose_step(self) -> str:
        kind = self.pick({"": 30, "step-of-1": 5, "run-time-step": 3, "constant-step": 2})
        self.note_if(bool(kind), kind)
        if kind in ("", "constant-step"):
            return kind and "2"
        return self.parameter(
            self.index_type, "step", 1 if kind == "step-of-1" else self.random.randint(2, 3)
        )

    def share_of_row(self, name: str, percent: int) -> str:
        return self.parameter(self.index_type, name, f"(n * {percent} + 50) / 100")

    def flag(self, name: str) -> str:
        return self.parameter("int", name, self.random.randint(0, 1))

    def accumulator(self, type: str, name: str) -> str:
        if self.loop.in_struct:
            return self.add(Parameter(type, name, "0", accumulates=True))
        return "*" + self.add(Parameter(f"{type} *", name, f"OUTPUT({type}, 1)", accumulates=True))

    # Arrays

    def count_of(self, row_length: str) -> str:
        return self.outside(" * ".join(filter(None, [self.rows, row_length, self.channels])))

    def table(self, type: str, name: str, count: str, value: str) -> str:
        return self.parameter(f"const {type} *", name, f"TABLE({type}, {self.outside(count)}, {value})")

    def data(self, type: str, name: str, count: str, value: str) -> str:
        return self.add(Parameter(f"const {type} *", name, f"DATA({type}, {count}, {value})", slides=True))

    def output(self, type: str, name: str, count: str) -> str:
        return self.parameter(f"{type} *", name, f"OUTPUT({type}, {self.outside(count)})")

    def subscript(self, name: str, index: str, count: str) -> str:
        if not self.checks:
            return f"[{index}]"
        return f"[checked({index}, {self.parameter('size_t', f'{name}_size', self.outside(count))})]"

    def cell(self, name: str, row_length: str, x: str, y: str = "y") -> str:
        """The subscript of a pixel, or of its channel `c`."""
        if self.checks == "coordinates":
            x, y = f"checked({x}, {row_length})", f"checked({y}, {self.rows})"
        index = x
        if self.has_rows:
            index = f"{y} * {row_length} + " + (f"({x})" if "?" in x else x)
        if self.channels:
            index = f"{f'({index})' if ' ' in index else index} * {self.channels} + c"
        return self.subscript(name, index, self.count_of(row_length))

    def input_at(self, x: str, y: str = "y") -> str:
        row_length = self.width
        if self.border == "margin":
            row_length = self.parameter(self.index_type, "pitch", f"{self.outside(self.width)} + {2 * REACH}")
        values = "noise(128)" if self.random_data else "i / 32 % 128"
        array = self.data(self.input_type, "in", self.count_of(row_length), values)
        return array + self.cell("in", row_length, x, y)

    def output_at(self, x: str = "x") -> str:
        return self.output(self.output_type, "out", self.count_of("n")) + self.cell("out", self.n, x)

    # Loops

    def counting(self, counter: str, count: str) -> str:
        return f"for ({self.index_type} {counter} = 0; {counter} < {count}; {counter}++) {{"

    def main_header(self) -> str:
        first = int(self.skips_first)
        if self.down and self.index_type == self.signed_type:
            return f"for ({self.index_type} x = {self.n} - {first + 1}; x >= 0; x--) {{"
        if self.down:
            return f"for ({self.index_type} x = {self.n}{' - 1' * first}; x-- > 0;) {{"
        test = self.pick({f"x < {self.n}": 8, f"x <= {self.n} - 1": 1, f"x != {self.n}": 1})
        return f"for ({self.index_type} x = {first}; {test}; x++) {{"

    def emit(self, *statements: str) -> None:
        self.body += statements

    def signed(self, expression: str) -> str:
        if self.index_type == self.signed_type or expression.isdigit():
            return expression
        return f"({self.signed_type}){expression}"

    def write_body(self) -> None:
        guards = {self.window: 5, self.radius: 2, self.prefix: 2, self.suffix: 2, self.interior: 3}
        guards |= {self.two_windows: 2, self.periodic: 1, self.data_mask: 3, self.enabled: 1}
        guards |= {self.triangle: 2} if self.has_rows else {}
        chosen = dict.fromkeys(self.pick(guards) for _ in range(self.pick({0: 10, 1: 8, 2: 2})))
        conditions = [self.apply(guard) for guard in chosen]
        condition = " && ".join(f"({c})" if "||" in c and len(conditions) > 1 else c for c in conditions)
        form = self.pick({"if": 3, "else": 2, "continue": 1}) if condition else ""
        if form:
            self.emit(f"if (!({condition})) continue;" if form == "continue" else f"if ({condition}) {{")
        self.for_each_channel(self.write_work)
        if form == "else" and "out" in self.loop.parameters:
            self.note("else")
            self.emit("} else {")
            other = self.pick({"0": 1, self.input_at(self.centre()): 1})
            self.for_each_channel(lambda: self.emit(f"{self.output_at()} = {other};"))
        if form in ("if", "else"):
            self.emit("}")

    def for_each_channel(self, write: Callable[[], None]) -> None:
        if self.channels:
            self.emit(self.counting("c", self.channels))
        write()
        if self.channels:
            self.emit("}")

    def write_work(self) -> None:
        """Reads a value into `v`, changes it, and writes it."""
        reads = {self.direct: 8, self.shifted: 5, self.stencil: 5, self.reverse: 1, self.gather: 1}
        reads |= {self.upsample: 1}
        self.apply(self.taps if self.inner == "taps" else self.pick(reads))

        changes = {self.gain: 4, self.weights: 3, self.flagged: 3, self.threshold: 2, self.saturate: 2}
        changes |= {self.distance: 1, self.key: 2, self.parity: 1, self.regions: 2, self.end_points: 2}
        changes |= {self.early_exit: 1}
        for change in dict.fromkeys(self.pick(changes) for _ in range(self.pick({0: 3, 1: 5, 2: 2}))):
            self.apply(change)

        totals = {self.memory_sum: 3, self.local_sum: 3, self.memory_extremes: 2, self.count_above: 1}
        writes = {self.store: 16, self.add_in_place: 6, self.maximum_in_place: 1, self.recurrence: 3}
        writes |= {self.running_peak: 2, self.filter_state: 2, self.append: 2, self.scatter: 2, **totals}
        writes |= {self.row_sums: 2, self.column_sums: 2, self.row_pointers: 2} if self.has_rows else {}
        writes |= {self.transpose: 1} if self.has_rows and not self.channels else {}
        writes |= {} if self.is_float else {self.histogram: 1}
        for write in dict.fromkeys([self.pick(writes), *([self.pick(totals)] if self.chance(0.15) else [])]):
            self.apply(write)

    # Guards: each returns the condition under which an iteration does its work.

    def window(self) -> str:
        share = self.random.choice([10, 25, 50, 75, 90, 100])
        start = self.random.randint(0, 100 - share)
        return f"{self.share_of_row('lo', start)} <= x && x < {self.share_of_row('hi', start + share)}"

    def two_windows(self) -> str:
        ends = sorted(self.random.sample(range(0, 101, 5), 4))
        a, b, c, d = map(self.share_of_row, ["from1", "to1", "from2", "to2"], ends)
        return f"(x >= {a} && x < {b}) || (x >= {c} && x < {d})"

    def radius(self) -> str:
        if self.has_rows:
            centre = self.table(self.index_type, "centres", self.rows, "noise(n)") + "[y]"
        else:
            centre = self.share_of_row("centre", self.random.randint(10, 90))
        self.emit(f"{self.index_type} away = x > {centre} ? x - {centre} : {centre} - x;")
        return f"away <= {self.share_of_row('radius', self.random.choice([5, 10, 25, 50]))}"

    def prefix(self) -> str:
        return f"x < {self.share_of_row('used', self.random.choice([25, 50, 75, 95, 100]))}"

    def suffix(self) -> str:
        return f"x >= {self.share_of_row('skip', self.random.choice([0, 5, 25, 50, 75]))}"

    def interior(self) -> str:
        rows = f" && y > 0 && y < {self.rows} - 1" if self.has_rows and self.chance(0.5) else ""
        return self.random.choice([f"x > 0 && x < {self.n} - 1", f"x != 0 && x + 1 != {self.n}"]) + rows

    def triangle(self) -> str:
        top = self.share_of_row("top", self.random.randint(0, 90))
        return f"x {self.random.choice(['<=', '>', '!='])} {top} + y"

    def periodic(self) -> str:
        period = self.constant_or_parameter(self.index_type, "period", self.random.choice([2, 3, 4, 8]))
        return f"x % {period} {self.random.choice(['==', '!='])} 0"

    def data_mask(self) -> str:
        self.compares_data = True
        percent = self.random.choice([10, 50, 90])
        values = f"noise(100) < {percent}" if self.random_data else f"i / 4 % 100 < {percent}"
        count, index = ("rows * n", f"y * {self.n} + x") if self.has_rows else ("n", "x")
        return self.data("uint8_t", "mask", count, values) + self.subscript("mask", index, count)

    def enabled(self) -> str:
        return f"{self.flag('everywhere')} || x < {self.share_of_row('limit', self.random.randint(25, 90))}"

    # Reads: each declares `v`.

    def centre(self) -> str:
        return f"x * {self.step}" if self.step else "x"

    def neighbour(self, offset: str, below: bool = True, above: bool = True) -> str:
        """The input at `offset` from the centre, which may be `below` the row's start or `above` its end."""
        self.note(self.border)
        self.positions += 1
        j, width = f"j{self.positions}", self.signed(self.width)
        centre = f"{self.signed('x')} * {self.signed(self.step)}" if self.step else self.signed("x")
        self.emit(f"{self.signed_type} {j} = {plus(centre, offset)};")
        if self.border == "margin":
            return self.input_at(f"{j} + {REACH}")
        if self.border == "padded":
            inside = " && ".join([f"{j} >= 0"] * below + [f"{j} < {width}"] * above)
            if self.index_type != self.signed_type:
                inside = f"({self.index_type}){j} < {self.width}"
            return f"({inside} ? {self.input_at(j)} : 0)"
        if self.border == "remainder":
            self.emit(f"{j} = ({j} + {width}) % {width};" if below else f"{j} %= {width};")
        elif self.border == "masked":
            self.emit(f"{j} &= {width} - 1;")
        else:
            low, high = {
                "clamped": ("= 0", f"= {width} - 1"),
                "mirrored": (f"= -{j}", f"= 2 * {width} - 2 - {j}"),
                "wrapped": (f"+= {width}", f"-= {width}"),
            }[self.border]
            self.emit(*[f"if ({j} < 0) {j} {low};"] * below, *[f"if ({j} >= {width}) {j} {high};"] * above)
        return self.input_at(j)

    def declare_value(self, expression: str) -> None:
        self.emit(f"{self.value_type} v = {expression};")

    def direct(self) -> None:
        self.declare_value(self.input_at(self.centre()))

    def shifted(self) -> None:
        shift = self.parameter(self.signed_type, "shift", self.random.randint(-REACH, REACH))
        self.declare_value(self.neighbour(shift))

    def stencil(self) -> None:
        offsets = self.random.choice([[-1], [1], [-1, 1], [-1, 1], [-2, -1], [-2, -1, 1, 2]])
        terms = [self.input_at(self.centre())]
        terms += [self.neighbour(str(offset), offset < 0, offset > 0) for offset in offsets]
        if self.has_rows and self.chance(0.5):
            self.note("vertical")
            rows = ["(y > 0 ? y - 1 : y)", f"(y + 1 < {self.rows} ? y + 1 : y)"]
            terms += [self.input_at(self.centre(), y) for y in rows]
        self.declare_value(terms[0])
        dilates = self.chance(0.2)
        for number, term in enumerate(terms[1:]):
            self.combine(term, f"t{number}", dilates)

    def combine(self, term: str, temporary: str, by_maximum: bool) -> None:
        if by_maximum:
            self.note("dilate")
            self.compares_data = True
            self.emit(f"{self.value_type} {temporary} = {term};", f"if ({temporary} > v) v = {temporary};")
        else:
            self.emit(f"v += {term};")

    def taps(self) -> None:
        causal = self.chance(0.3)
        taps = self.short_count("taps", [1, 2, 3, REACH + 1] if causal else [1, 3, 3, 5, 2 * REACH + 1])
        self.declare_value("0")
        self.emit(self.counting("k", taps))
        k = self.signed("k")
        term = self.neighbour(f"-{k}" if causal else f"{k} - {self.signed(taps)} / 2", above=not causal)
        weighted = self.chance(0.6)
        if weighted:
            weights = self.table(self.value_type, "kernel", taps, "1 + noise(4)")
            term = f"{weights}{self.subscript('kernel', 'k', taps)} * {term}"
        self.combine(term, "t", by_maximum=not weighted and self.chance(0.4))
        self.emit("}")

    def reverse(self) -> None:
        self.declare_value(self.input_at(f"{self.width} - 1 - {self.centre()}"))

    def gather(self) -> None:
        order = self.table("int", "order", "n", f"noise({self.outside(self.width)})")
        self.declare_value(self.input_at(order + self.subscript("order", "x", "n")))

    def upsample(self) -> None:
        self.declare_value(self.input_at(f"x / {self.constant_or_parameter(self.index_type, 'zoom', 2)}"))

    # Changes to `v`

    def level(self) -> str:
        """A number that some inputs exceed."""
        self.compares_data = True
        return self.parameter(self.value_type, "level", self.random.choice([16, 64, 64, 120]))

    def gain(self) -> None:
        if self.chance(0.3):
            self.emit(f"v *= *{self.table(self.value_type, 'gain', '1', '3')};")
        else:
            self.emit(f"v = v * {self.parameter(self.value_type, 'gain', 3)} + 1;")

    def weights(self) -> None:
        weights = self.table(self.input_type, "weight", "n", "1 + noise(4)")
        self.emit(f"v *= {weights}{self.subscript('weight', 'x', 'n')};")

    def flagged(self) -> None:
        self.emit(f"if ({self.flag('invert')}) v = 127 - v;")
        if self.chance(0.4):
            self.emit(f"if ({self.flag('halve')}) v /= 2;")

    def threshold(self) -> None:
        level = self.level()
        self.emit(
            self.random.choice([f"v = v > {level} ? v : 0;", f"if (v > {level}) v = (v + {level}) / 2;"])
        )

    def saturate(self) -> None:
        self.emit(f"v = MIN(MAX(v, 8), {self.level()});")

    def distance(self) -> None:
        level = self.level()
        self.emit(f"v = v > {level} ? v - {level} : {level} - v;")

    def key(self) -> None:
        length = self.constant_or_parameter(self.index_type, "key_length", self.random.choice([4, 8, 16]))
        index = self.random.choice([f"x % {length}", f"x & ({length} - 1)"])
        key = self.table(self.input_type, "key", length, "noise(128)")
        self.emit(f"v {'+' if self.is_float else '^'}= {key}{self.subscript('key', index, length)};")

    def parity(self) -> None:
        self.emit(f"if ({'(x + y)' if self.has_rows else 'x'} & 1) v = -v;")

    def regions(self) -> None:
        rise = self.share_of_row("rise", self.random.choice([5, 10, 30]))
        fall = self.share_of_row("fall", self.random.choice([50, 70, 95]))
        self.emit(f"if (x < {rise}) v /= 2;", f"else if (x >= {fall}) v += ({self.value_type})(x - {fall});")

    def end_points(self) -> None:
        self.emit(f"if (x == 0 || x == {self.n} - 1) v /= 2;")

    def early_exit(self) -> None:
        """A sentinel that the data does not hold."""
        self.emit(f"if (v == {self.parameter(self.value_type, 'sentinel', 1000000)}) break;")

    # Writes of `v`

    def store(self) -> None:
        self.emit(f"{self.output_at()} = v;")

    def add_in_place(self) -> None:
        self.emit(f"{self.output_at()} += v;")

    def maximum_in_place(self) -> None:
        self.compares_data = True
        self.emit(f"if (v > {self.output_at()}) {self.output_at()} = v;")

    def previous_output(self) -> str:
        previous = self.output_at("x + 1" if self.down else "x - 1")
        self.skips_first = self.chance(0.6)
        if self.skips_first:
            return previous
        return f"({f'x + 1 < {self.n}' if self.down else 'x > 0'} ? {previous} : 0)"

    def decayed(self, previous: str) -> str:
        if self.is_float:
            return f"{previous} * 0.5{'f' * (self.value_type == 'float')} + v + 0.125f"
        return f"({previous} + v) / 2"

    def recurrence(self) -> None:
        previous = self.previous_output()
        self.emit(f"{self.output_at()} = {self.pick({f'{previous} + v': 1, self.decayed(previous): 1})};")

    def running_peak(self) -> None:
        self.compares_data = True
        self.emit(f"{self.value_type} held = {self.previous_output()};")
        if self.chance(0.5):
            self.emit("held = held > 16 ? held - 16 : 0;")
        self.emit(f"{self.output_at()} = MAX(held, v);")

    def filter_state(self) -> None:
        state = self.accumulator(self.value_type, "state")
        self.emit(f"{state} = {self.decayed(state)};", f"{self.output_at()} = {state};")

    def append(self) -> None:
        count = self.count_of("n")
        kept, length = (
            self.output(self.output_type, "kept", count),
            self.accumulator(self.index_type, "length"),
        )
        condition = f"if (v > {self.level()}) " if self.chance(0.6) else ""
        self.emit(f"{condition}{kept}{self.subscript('kept', f'({length})++', count)} = v;")

    def scatter(self) -> None:
        """Writes at a shifted place, if that is in the row."""
        shift = self.parameter(self.signed_type, "move", f"n * {self.random.randint(-50, 50)} / 100")
        self.emit(f"{self.signed_type} to = {self.signed('x')} + {shift};")
        self.emit(f"if (to >= 0 && to < {self.signed(self.n)}) {self.output_at('to')} = v;")

    def transpose(self) -> None:
        turned = self.output(self.output_type, "turned", "n * rows")
        self.emit(f"{turned}{self.subscript('turned', f'x * {self.rows} + y', 'n * rows')} = v;")

    def row_pointers(self) -> None:
        type, length = self.output_type, f"n * {self.outside(self.channels) or 1}"
        lines = self.parameter(f"{type} **", "lines", f"TABLE({type} *, rows, OUTPUT({type}, {length}))")
        index = f"x * {self.channels} + c" if self.channels else "x"
        self.emit(f"{lines}[y]{self.subscript('line', index, length)} = v;")

    def row_sums(self) -> None:
        sums = self.output(self.value_type, "sums", "rows") + self.subscript("sums", "y", "rows")
        self.before.append(f"{self.counting('y', self.rows)[:-1]}{sums} = 0;")
        self.emit(f"{sums} += v;")

    def column_sums(self) -> None:
        self.emit(f"{self.output(self.value_type, 'sums', 'n')}{self.subscript('sums', 'x', 'n')} += v;")

    def histogram(self) -> None:
        self.emit(f"{self.output('uint32_t', 'bins', '256')}{self.subscript('bins', 'v & 255', '256')}++;")

    def memory_sum(self) -> None:
        self.emit(f"{self.accumulator(self.value_type, 'total')} += v;")

    def local_sum(self) -> None:
        self.loop.result_type = self.value_type
        self.before.append(f"{self.value_type} sum = 0;")
        self.emit("sum += v;")
        self.after.append("return sum;")

    def memory_extremes(self) -> None:
        self.compares_data = True
        most = self.accumulator(self.value_type, "most")
        self.emit(self.random.choice([f"if (v > {most}) {most} = v;", f"{most} = MAX({most}, v);"]))
        if self.chance(0.5):
            least = self.accumulator(self.value_type, "least")
            self.before.append(f"{least} = 100000;")
            self.emit(f"if (v < {least}) {least} = v;")

    def count_above(self) -> None:
        self.emit(f"if (v > {self.level()}) ++{self.accumulator('int', 'count')};")
