"""Writes nests of two to four loops in C, each from its own seed. Inputs/nest.h has what they use.

A nest takes the buffers `a` (mostly written), `b` and `c` (mostly read) and `d` (integers), the counts
`n`, `m` and `l`, a `pitch`, and the `size` that its checks allow. Nothing here keeps an index in bounds:
the driver fits the buffers to what the nest touches.
"""

import dataclasses
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from writer import LineWriter

INTEGERS = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"]
REALS = ["f32", "f64"]
SUMS = {
    "f32": ["f32", "f32", "f32", "f64"],
    "f64": ["f64", "f64", "f64", "f32"],
    "i32": ["i32", "u32", "i64", "f32"],
    "u32": ["u32", "u64"],
    "i64": ["i64", "u64", "f64"],
    "u64": ["u64"],
}


@dataclasses.dataclass(frozen=True)
class Nest:
    seed: int
    parameters: str
    description: str
    """The rest of its `struct Nest`."""
    body: tuple[str, ...]

    @property
    def name(self):
        return f"nest_{self.seed}"

    def __str__(self):
        head = f"static __attribute__((noinline)) u64 {self.name}({self.parameters}) {{"
        return "\n".join([head, "  u64 result = 0;", *self.body, "  return result;", "}"])


class Counter(NamedTuple):
    name: str
    count: str
    """What it stays below, or about."""


class Value(NamedTuple):
    text: str
    type: str

    def __str__(self):
        return self.text


class NestWriter(LineWriter):
    def __init__(self, seed):
        super().__init__(seed)
        main = self.any(*REALS * 5, *INTEGERS)
        mixed = self.chance(30)
        self.types = {name: self.any(main, *REALS, *INTEGERS) if mixed else main for name in "abc"}
        self.types["d"] = self.any("i32", "i32", *INTEGERS)
        self.main = self.types["b"]
        self.index_type = self.any("int", "int", "int", "long", "long", "size_t", "size_t", "unsigned")
        self.is_signed = self.index_type in ("int", "long")
        self.tables = [name for name in "abc" if self.chance(60)] if self.chance(15) else []
        self.apart = not self.tables and self.chance(12)
        self.has_checks, self.has_borders, self.is_in_place = map(self.chance, (15, 18, 25))
        # Most nests have few rare features, so that one refusal does not hide the others.
        self.oddness = self.any(0, 1, 1, 2, 2, 4)
        self.counters, self.sums, self.values, self.carried, self.targets = [], [], [], [], []
        self.names = 0

    def rarely(self, percent):
        return self.chance(percent * self.oddness)

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    @contextmanager
    def scope(self, head):
        lists = self.counters, self.sums, self.values, self.targets
        lengths = [len(own) for own in lists]
        with self.braces(head):
            yield
        for own, length in zip(lists, lengths, strict=True):
            del own[length:]

    # Addresses

    def counter(self):
        return self.any(*self.counters)

    def along(self, counter, others):
        """An index within a row."""
        name, count = counter
        forms = [name] * 7 + [f"{count} - 1 - {name}", f"{name} + {self.any(1, 2, 5)}"]
        forms += [f"{self.any(2, 2, 3, 4)} * {name} + {self.any(0, 1)}"]
        if others:
            other = self.any(*others)
            behind = f"{name} - {other.name}" if self.is_signed else f"{name} + {other.count} - {other.name}"
            forms += [f"{name} + {other.name}"] * 3 + [behind, f"2 * {other.name} + {name}"]
        if self.rarely(2):
            forms = [f"{name} / 2", f"{name} & 3", f"{self.element('d', None, name)} & 15"]
        return self.any(*forms)

    def element(self, buffer, row, column, width="pitch"):
        def check(index):
            return f"checked({index}, size)" if self.has_checks and self.chance(70) else index

        if buffer in self.tables:
            return f"AT(AT({buffer}, {check(row or 0)}), {check(column)})"
        if row and not row.isalnum():
            row = f"({row})"
        if row and ("&" in column):
            column = f"({column})"
        return f"AT({buffer}, {check(f'{row} * {width} + {column}' if row else column)})"

    def row_and_column(self, counters):
        """Spreads the counters, in a random order, over a row, a column and the width of a row."""
        *major, minor = self.rng.sample(counters, len(counters))
        row = major[0].name if major else None
        for counter in major[1:]:
            row = f"({row}) * {counter.count} + {counter.name}"
        return row, minor, self.any(minor.count, minor.count, "pitch")

    def target(self, buffer="a"):
        """An element to write, most often a different one in each iteration."""
        counters = list(self.counters)
        if len(counters) > 2 or (len(counters) > 1 and self.chance(15)):
            counters = self.rng.sample(counters, self.any(2, 2, 3) if len(counters) > 2 else 1)
        if len(counters) > 2 and buffer in self.tables:
            counters.pop()
        row, minor, width = self.row_and_column(counters)
        column = self.along(minor, []) if self.chance(50) else minor.name
        if buffer == "a":
            self.targets.append((row, column, width))
        return Value(self.element(buffer, row, column, width), self.types[buffer])

    def neighbour(self):
        """An element at or near one that the nest writes."""
        row, column, width = self.any(*self.targets)
        step = self.any("+ 1", "+ 2", "- 1", "- 1", "- 4") if self.is_signed else self.any("+ 1", "+ 3")
        moves = self.any("row", "row", "column", "neither", "both")
        if row and moves in ("row", "both"):
            row = f"{row} {'+ 1' if 'a' in self.tables else step}"
        if moves in ("column", "both"):
            column = f"({column}) {step}"
        return Value(self.element("a", row, column, width), self.types["a"])

    def bordered(self, buffer):
        tap, centre = self.counters[-1], self.any(*self.counters[:-1])
        place = f"(int){centre.name} + (int){tap.name} - {self.any(1, 2, f'(int){tap.count} / 2')}"
        rest = [counter.name for counter in self.counters if counter not in (tap, centre)]
        other, is_row = self.any(None, *rest), self.chance(25)

        def at(index):
            if is_row and other:
                return self.element(buffer, index, other)
            return self.element(buffer, other, index, centre.count)

        return self.any(
            at(f"clamp({place}, 0, (int){centre.count} - 1)"),
            f"({place} >= 0 && {place} < (int){centre.count} ? {at(place)} : 0)",
            f"((unsigned)({place}) < {centre.count} ? {at(place)} : 1)",
        )

    def load(self, buffer=None):
        if not buffer and self.is_in_place and self.targets and self.chance(50):
            return self.neighbour()
        buffer = buffer or self.any("b", "b", "c", "c", "a" if self.is_in_place else "b")
        if self.has_borders and len(self.counters) > 1 and self.chance(50):
            return Value(self.bordered(buffer), self.types[buffer])
        counters = [self.counters[-1] if self.chance(85) else self.counter()]
        others = [counter for counter in self.counters if counter not in counters]
        if others and self.chance(55):
            counters.append(others.pop(self.rng.randrange(len(others))))
        row, minor, width = self.row_and_column(counters)
        return Value(self.element(buffer, row, self.along(minor, others), width), self.types[buffer])

    # Values

    def convert(self, value, type):
        if value.type in REALS and type not in REALS:
            return f"({type})to_byte({value})"
        return value.text if value.type == type else f"({type})({value})"

    def constant(self, type):
        return self.any("0.5f", "0.75f", "1.25f", "1") if type in REALS else self.any("1", "2", "3", "7")

    def operand(self, type):
        if self.values and self.chance(30):
            return self.convert(self.any(*self.values), type)
        if self.rarely(4):
            return f"({type}){self.counter().name}"
        return self.convert(self.load(), type)

    def term(self, type):
        x, y = self.operand(type), self.operand(type)
        if self.rarely(7):
            return self.odd_term(type, x, y)
        return self.any(x, f"{x} * {y}", f"{x} * {y}", f"({x} - {y}) * {self.constant(type)}", f"({x} + {y})")

    def odd_term(self, type, x, y):
        choice = f"({self.condition()} ? {x} : {y})"
        if type in REALS:
            f = "f" * (type == "f32")
            roots = [f"sqrt{f}({x})", f"sqrt{f}({x} - 0.01f)", f"sqrt{f}(fabs{f}({x}) + 1)"]
            return self.any(choice, f"{x} / {y}", f"fabs{f}({x} - {y})", f"-{x}", *roots)
        gap = f"({type})({self.counters[0].name} - {self.counters[-1].name})"
        divisions = [f"({by} ? {x} {self.any('/', '%')} {by} : 1)" for by in (y, y, gap)]
        distance = f"({x} > {y} ? {x} - {y} : {y} - {x})"
        return self.any(choice, distance, f"({x} >> ({y} & 7))", f"({x} ^ {y})", f"{x} / 3", *divisions)

    def condition(self):
        first, second = self.counter(), self.counter()
        if self.chance(40):
            if first == second:
                return self.any(f"{first.name} & 1", f"{first.name} % 3 != 1", f"{first.name} > 2", "l > 3")
            return self.any(
                f"{first.name} {self.any('!=', '==', '<', '>=')} {second.name}",
                f"{first.name} + {second.name} < {first.count}",
            )
        value = self.any(self.load, self.load, *self.sums[-1:], *self.values[-1:])
        return f"{value} {self.any('<', '>', '>=', '!=')} {self.any('0', self.constant(value.type))}"

    def rare_condition(self):
        value = self.any(self.load, self.load, *self.sums[-1:])
        if self.chance(25):
            return f"{self.counter().name} == {self.any('l', 'm', '21')}"
        if value in self.sums:
            return f"{value} > {self.any(4, 30, 100)}"
        return f"{value} {self.any('> 1.99f', '== 0') if value.type in REALS else self.any('== 0', '== 99')}"

    def sum_type(self):
        return self.any(*SUMS.get(self.main, ["i32", "i32", "u32", "i64", "f32", "u16", self.main]))

    # Statements

    def define(self):
        type = self.any(self.main, self.sum_type)
        value = Value(self.fresh("x"), type)
        self.say(f"{type} {value} = {self.term(type)};")
        self.values.append(value)

    def start_sum(self):
        if self.chance(25):
            total = self.target()
            if self.chance(60):
                self.say(f"{total} = {self.any('0', lambda: self.operand(total.type))};")
            self.sums.append(total)
            return None
        total = Value(self.fresh("s"), self.sum_type())
        target = self.target("a" if self.chance(85) else self.any("c", "d"))
        first = self.any("0", "0", "1", self.operand(total.type), self.convert(target, total.type))
        self.say(f"{total.type} {total} = {first};")
        self.sums.append(total)
        return total, target

    def update(self, total):
        term, factor = self.term(total.type), self.constant(total.type)
        forms = [f"{total} += {term};"] * 6 + [f"{total} -= {term};"]
        forms += [f"if ({term} {self.any('<', '>', '>=')} {total}) {total} = {term};"]
        if total.type in REALS:
            forms += [f"{total} = {total} * {self.any(factor, self.operand(total.type))} + {term};"] * 2
        else:
            forms += [f"{total} = ({total} >> 1) + {term};", f"{total} ^= {term};"]
        with self.perhaps_conditional():
            self.say(self.any(*forms))

    @contextmanager
    def perhaps_conditional(self):
        with ExitStack() as stack:
            if self.rarely(9):
                stack.enter_context(self.scope(f"if ({self.condition()})"))
            yield

    def store(self, target, value=None):
        with self.perhaps_conditional():
            value = self.convert(value, target.type) if value else self.term(target.type)
            self.say(f"{target} {self.any('=', '=', '+=')} {value};")

    def interrupt(self):
        """Something that ends an iteration, a loop or the nest."""
        self.say(
            self.any(
                f"if ({self.condition()}) continue;",
                f"if ({self.condition()}) continue;",
                f"if ({self.rare_condition()}) break;",
                f"if ({self.rare_condition()}) break;",
                f"if ({self.rare_condition()}) fail({self.counter().name});",
                f"if ({self.rare_condition()}) return {self.counter().name};",
            )
        )

    def carry(self, value):
        """Gives a value to the later iterations, and to the code after the nest."""
        name, counter = self.fresh("kept"), self.counters[-1].name
        forms = [f"{name} += {value};", f"{name} = {value};", f"if ({value} > {name}) {name} = {value};"]
        forms += [f"if ({self.condition()}) {name} = {value}, result = {counter};"]
        forms += [f"if ({self.condition()}) AT(d, result++) = {counter};"]
        if self.chance(30):
            self.say(f"{self.target('c')} = {self.convert(Value(name, value.type), self.types['c'])};")
        self.say(self.any(*forms))
        self.carried.append(Value(name, value.type))

    def innermost(self):
        if self.chance(25):
            self.define()
        if self.rarely(7):
            self.interrupt()
        for total in self.sums:
            self.update(total)
        if not self.sums or self.rarely(6):
            self.store(self.target(), self.any(None, *self.sums))
        if self.rarely(3):
            with self.scope(f"if ({self.condition()})"):
                self.store(self.target())
            with self.scope("else"):
                self.update(self.any(*self.sums)) if self.sums else self.store(self.target("c"))
        if self.rarely(4):
            self.interrupt()

    def iterate(self):
        """A loop without a counter, which does not end for every start."""
        state, steps = self.fresh("state"), Value(self.fresh("steps"), self.any("i32", "u8", "i64"))
        self.say(f"{steps.type} {steps} = 0;")
        end, step = self.any((1, f"{state} & 1 ? 3 * {state} + 1 : {state} / 2"), (0, f"{state} >> 1"))
        with self.scope(f"for (u32 {state} = (u8){self.load('d')}; {state} != {end}; {state} = {step})"):
            self.say(f"{steps}++;")
        self.values.append(steps)
        self.store(self.target(self.any("a", "c")), steps)

    # Loops

    def bounds(self, count):
        if not self.counters or self.chance(62):
            first = self.any("0", "0", "0", "0", "1")
            return first, count if not self.counters or self.chance(90) else self.any("3", "5", "8")
        outer, its_count = self.any(self.counters[-1], self.counter)
        forms = [("0", outer), ("0", f"{outer} + 1"), (outer, its_count), (f"{outer} + 1", its_count)]
        forms += [("0", f"{its_count} - {outer}"), (outer, count), (outer, f"{outer} + {count}")]
        if self.oddness:
            start, end = (self.element("d", None, index) for index in (outer, f"{outer} + 1"))
            forms += [("0", f"({start} & 15)"), (f"({start} & 3)", f"({end} & 31)"), ("0", f"{outer} / 2")]
        return self.any(*forms)

    def loop_head(self, name, first, end, steps):
        type = self.any("u8", "i16", "u16", "int", "long", "unsigned") if self.rarely(6) else self.index_type
        forms = [(first, f"{name} < {end}", f"{name}++")] * 9
        forms += [(end, f"{name}-- > {first}", "")]
        if type in ("int", "long", "i16") and self.is_signed:
            forms += [(f"{end} - 1", f"{name} >= {first}", f"{name}--")]
            forms += [(first, f"{name} <= {end} - 1", f"++{name}")]
        if first == "0" and "AT" not in end:
            forms += [(first, f"{name} != {end}", f"++{name}")]
        if self.rarely(3):
            forms = [(first, f"{name} < {end}", f"{name} += {self.any(2, 3)}")]
        start, test, step = self.any(*forms)
        if self.sums and self.rarely(5):
            test += f" && {self.sums[-1]} < {self.any(4, 30, 100)}"
        return type, f"{name} = {start}; {test}; {', '.join(filter(None, [step, *steps]))}"

    def walk(self):
        """A pointer that the next loop moves, and how."""
        buffer, pointer = self.any("b", "c"), self.fresh("p")
        if buffer in self.tables or not self.chance(15):
            return None, []
        start = self.any(self.counter().name, f"{self.counter().name} * pitch") if self.counters else "0"
        self.say(f"const {self.types[buffer]} *{pointer} = {buffer} + {start};")
        step = self.any("++", "++", "--", " += pitch", " += 3")
        return Value(f"AT({pointer}, 0)", self.types[buffer]), [pointer + step]

    def loop(self, levels):
        name = "ijkq"[len(self.counters)]
        count = self.any("nmll"[len(self.counters)], "nmll"[len(self.counters)], *"nml")
        first, end = self.bounds(count)
        walked, steps = self.walk()
        outlives = self.rarely(4)
        name = self.fresh(name) if outlives else name
        type, head = self.loop_head(name, first, end, steps)
        if outlives:
            self.say(f"{type} {name} = 0;")
        with self.scope(f"for ({'' if outlives else type + ' '}{head})"):
            self.counters.append(Counter(name, end if end in "nml358" else count))
            self.values += [walked] * 3 if walked else []
            self.around(levels - 1) if levels > 1 else self.innermost()
        if outlives and self.counters:
            self.store(self.target("d"), Value(name, "i64"))
        elif outlives:
            self.say(f"result += {name};")

    def around(self, levels):
        """The body of a loop that has others in it."""
        if self.chance(25):
            self.define()
        if self.rarely(4):
            self.interrupt()
        has_sums = self.chance(10 if self.sums else 75 if levels == 1 else 40)
        started = [self.start_sum() for _ in range(self.any(1, 1, 1, 2) * has_sums)]
        with self.perhaps_conditional():
            self.loop(levels)
        if self.rarely(3):
            self.iterate()
        if self.chance(20):
            # A second loop, which may use what the first one has summed.
            if has_sums:
                self.values.append(self.sums.pop())
                started += [self.start_sum()] if self.chance(60) else []
            self.loop(1)
        if self.rarely(4):
            self.interrupt()
        for total, target in filter(None, started):
            self.store(target, self.finish(total))
            if self.rarely(9):
                self.carry(total)

    def finish(self, total):
        other = self.operand(total.type)
        forms = [total.text] * 5 + [f"({total} + {other})", f"({total} > 0 ? {total} : 0)"]
        if total.type in REALS:
            forms += [f"({total} / {other})", f"sqrt{'f' * (total.type == 'f32')}({total})"]
        else:
            forms += [f"({other} ? {total} / {other} : 0)", f"({total} >> 2)"]
        return Value(self.any(*forms), total.type)

    def write(self, seed):
        self.loop(self.any(2, 2, 2, 2, 3, 3, 3, 4))
        for value in self.carried:
            self.lines.insert(0, f"  {value.type} {value} = 0;")
            self.say(f"result = mix(result, {f'bits({value})' if value.type in REALS else value});")
        pointers = [
            f"{type} {'**' if name in self.tables else '*restrict ' if self.apart else '*'}{name}"
            for name, type in self.types.items()
        ]
        pitch = "long" if self.index_type == "unsigned" else self.index_type
        counts = [f"{self.index_type} {name}" for name in "nml"]
        types = ", ".join(type.upper() for type in self.types.values())
        tables = sum(1 << "abc".index(name) for name in self.tables)
        parameters = ", ".join([*pointers, *counts, f"{pitch} pitch", "size_t size"])
        return Nest(seed, parameters, f"{{{types}}}, {tables}, {int(self.apart)}", tuple(self.lines))


def generate(seed):
    return NestWriter(seed).write(seed)


def translation_unit(nests):
    arguments = [f"in->buffer[{n}]" for n in range(4)] + [f"in->count[{n}]" for n in range(3)]
    call = ", ".join([*arguments, "in->pitch", "in->size"])
    lines = ['#include "nest.h"', *map(str, nests)]
    lines += [
        f"static u64 run_{n.seed}(const struct Input *in) {{ return {n.name}({call}); }}" for n in nests
    ]
    entries = [f'  {{"{nest.name}", run_{nest.seed}, {nest.description}}},' for nest in nests]
    return "\n".join([*lines, "const struct Nest BUILD[] = {", *entries, "  {0}};", ""])
