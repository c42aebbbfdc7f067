"""Generates whole programs, each about one of Froe's transforms, in any language of languages.py.

A program is defined on every input that Inputs/program.h allows: an index is checked, signed values
stay small, the bits of a NaN are never seen, and only addresses of boxes that were alive together
are compared. Steps that are defined only together share a line, since reduction deletes lines.
"""

import functools
import re
import subprocess
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

from writer import LineWriter

WORD = 2**64 - 1


@dataclass(frozen=True)
class Program:
    seed: int
    topic: str
    remark: str
    functions: tuple[str, ...]
    body: tuple[str, ...]

    @property
    def name(self):
        return f"kernel_{self.seed}_"


class Topic(LineWriter):
    """What any program may say. `remark` matches the remark of the transform that a topic is about."""

    remark = None

    def __init__(self, seed, language):
        super().__init__(f"{language.name} {seed}")
        self.seed, self.language, self.cast = seed, language, language.cast
        self.functions, self.sites = [], 0

    def program(self):
        for name, type, value in [("digest", "u64", 0), ("sum", "i64", 0), ("level", "f64", 1.0)]:
            self.say(self.language.let(name, type, value))
        self.write()
        return Program(
            self.seed, self.__class__.__name__, self.remark, tuple(self.functions), tuple(self.lines)
        )

    def define(self, parameters, result, body, is_shared=False):
        name = f"helper_{self.seed}_{len(self.functions)}"
        self.functions.append(self.language.function(name, parameters, result, body, is_shared))
        return name

    @contextmanager
    def loop(self):
        """A loop in which `i` stays within [0, 210]."""
        end = self.any("n", "n", "n", self.language.size("s"))
        counter = self.any("i32", "i64", "i64", "usize", "usize", "u32")
        order = self.any(*["up"] * 6, "down", "twos", "closed")
        head, position = self.language.count(counter, self.any(0, 0, 0, 1, "k"), end, order), "c"
        if self.chance(12):
            head, position = self.language.each()
        with self.braces(head):
            self.say(self.language.let("i", "i64", self.cast("i64", position)))
            yield

    def repeat(self, counts, *statements):
        for _ in range(self.any(*counts)):
            self.any(*statements)

    def near(self):
        return self.any("i", "i", "i", "(i + 1)", "(i + 2)", "(i + k)", "most(i - 1, 0)")

    def marked(self):
        return f"(marks[{self.cast('usize', 'i')}] != 0)"

    def real(self):
        return self.any(self.language.at("x", self.near()), self.cast("f64", self.any("i", "m")), "0.75")

    def integer(self):
        """At most 32 bits wide, as an i64."""
        element = self.language.at(self.any("a", "b", "b", "s"), self.near())
        return self.any(self.cast("i64", element), self.cast("i64", element), "i", "m", "k")

    def condition(self):
        compare = self.any("<", "<", "<=", ">", ">=", "==", "!=")
        bound = self.any("m", "m", "n - 1", "k", self.language.get("o", "limit"))
        return self.any(
            f"({self.near()} {compare} {bound})",
            f"({self.near()} {compare} {bound})",
            f"({self.language.at('x', self.near())} {compare} {self.any('2.5', '0.0', 'level')})",
            f"({self.cast('f64', 'i')} * 0.25 {compare} {self.cast('f64', 'm')})",
            f"({self.integer()} {compare} 40)",
            f"(k {compare} 1)",
            self.marked(),
        )

    def record(self, value):
        return f"digest = add(mul(digest, 31), {self.cast('u64', value)});"

    def failure(self, value):
        self.sites += 1
        return f"fail({self.sites}, {self.cast('u64', value)});"

    def store(self, container, index, value):
        let, type = self.language.let, {"a": "i32", "s": "u8"}[container]
        steps = [
            let("stored", type, self.cast(type, value)),
            let("place", "usize", self.cast("usize", index)),
        ]
        return f"{{ {' '.join(steps)} {self.language.at(container, 'place')} = stored; }}"

    def aside(self):
        """A statement that has nothing to do with the topic, and may get in its way."""
        get, set = self.language.get, self.language.set
        statement = self.any(
            self.store(self.any("a", "s"), self.near(), self.integer()),
            f"sum += {self.integer()};",
            f"level = level * 0.5 + {self.real()};",
            set(self.any("o", "p"), "total", f"{get('o', 'total')} + i"),
        )
        rare = self.any("break;", "continue;", "observe(digest);", "pop(a);", self.failure("i"), statement)
        self.say(self.any(statement, f"if ({self.condition()}) {{ {rare} }}"))


class Accessors(Topic):
    remark = "brought into the loop"

    def complaint(self, *values):
        """A failing path that is too long for LLVM to inline."""
        said = [f"observe({self.cast('u64', self.any(*values))});" for _ in range(18)]
        return f"{{ {' '.join(said)} {self.failure(values[0])} }}"

    def accessor(self, depth=0):
        """Defines an accessor of (Ints, Object, index), and returns its name."""
        language, let = self.language, self.language.let
        size, flags = language.size("c"), language.get("o", "flags")
        outside = self.any(f"at < 0 || at >= {size}", f"{self.cast('u64', 'at')} >= {self.cast('u64', size)}")
        steps = []
        if self.chance(8):
            # A second run of this would count the use twice.
            steps.append(language.set("o", "total", f"{language.get('o', 'total')} + 1"))
        if self.chance(30):
            steps.append(f"if (({flags} & {self.any(1, 3)}) == 0) {self.complaint(flags, 'at')}")
        if self.chance(10):
            steps.append(
                let("scaled", "f64", f"real(bits({self.cast('f64', 'at')}) ^ {self.any(0, 1)}) * 0.5")
            )
            limit = self.cast("f64", language.get("o", "limit"))
            steps.append(f"if (!(scaled < {limit})) {self.complaint('bits(scaled)', 'at')}")
        steps.append(f"if ({outside}) {self.complaint('at', size, flags)}")
        value = self.cast("i64", language.unchecked("c", "at"))
        if depth < 2 and self.chance(25):
            value += f" + {self.accessor(depth + 1)}(c, o, at + {self.any(0, 1)})"
        parameters = [("c", "&Ints"), ("o", "&Object"), ("at", "i64")]
        return self.define(parameters, "i64", f"{' '.join(steps)} return {value};", is_shared=True)

    def sample(self):
        """A call whose check depends on whether `t * rate - start` is fused."""
        language = self.language
        index = f"{self.cast('i64', 'position')} + at"
        steps = [
            "" if language.name == "rust" else '_Pragma("clang fp contract(on)")',
            language.let("position", "f64", "t * rate - start"),
            f"if (position < 0.0 || {index} >= {language.size('c')}) {self.complaint('at', 'bits(t)')}",
            f"return {self.cast('i64', language.unchecked('c', index))};",
        ]
        parameters = [("c", "&Ints"), ("t", "f64"), ("rate", "f64"), ("start", "f64"), ("at", "i64")]
        name = self.define(parameters, "i64", " ".join(steps), is_shared=True)
        return f"{name}(b, {self.any('0.7, 10.0, 7.0', '0.3, 10.0, 3.0', '0.5, 8.0, 2.0')}, i)"

    def write(self):
        names = [self.accessor() for _ in range(self.any(1, 1, 2))]

        def call():
            index = self.any(self.near, self.near, "i - 1", "n - i", "i + m", self.integer)
            if self.chance(8):
                return self.sample()
            return f"{self.any(*names)}({self.any('a', 'b', 'b')}, {self.any('o', 'p')}, {index})"

        def use():
            statement = self.any(
                lambda: f"sum += {call()};",
                lambda: self.record(f"{call()} - {call()}"),
                lambda: self.store(self.any("a", "s"), "i", call()),
            )
            self.say(self.any(statement, statement, f"if ({self.condition()}) {{ {statement} }}"))

        with self.loop():
            self.repeat([0, 0, 1], self.aside)
            self.repeat([1, 1, 2], use)
            self.repeat([0, 0, 1], self.aside)


class Boxes(Topic):
    remark = "reuses one heap box"

    def fresh(self):
        member = self.language.member
        kind = self.any("4", "4", member("state", "kind"), self.language.choose(self.marked(), 3, 4))
        slot = member("state", f"slots[{self.any(0, 0, 3, self.cast('usize', 'k'))}]")
        return f"make_box({kind}, {member('state', 'real')} * 0.5 + {self.real()}, {slot} + {self.integer()})"

    def replacement(self):
        language, member, borrow = self.language, self.language.member, self.language.borrow
        slot = f"slots[{self.cast('usize', self.any('k', 'i & 3'))}]"
        made = self.fresh()
        if self.chance(10):
            made = language.choose(f"({member('state', 'kind')} == 4)", made, "foreign_box(i)")
        between = self.any(
            *[""] * 5,
            self.record(f"{member('state', 'slots[0]')} - {member('next', 'slots[0]')}"),
            f"{member('next', 'slots[1]')} = {member('state', 'slots[2]')} + i;",
            f"{member('next', slot)} = {member('state', 'slots[1]')};",
            f"{member('state', 'slots[0]')} = 9; {self.record(member('next', 'slots[0]'))}",
            f"if ({self.condition()}) {{ show({borrow(self.any('state', 'next'))}); }}",
            f"if ({member('next', 'real')} > 6.5) {{ {self.failure(member('next', 'slots[0]'))} }}",
            self.record(f"address({borrow('state')}) == address({borrow('next')})"),
        )
        # The old box is alive when the new one is made, so their addresses differ.
        before, after = self.any(
            *[("", "")] * 5,
            ("", f"{self.any('show', 'change')}({borrow('state')});"),
            ("", f"{member('state', slot)} += 1;"),
            (f"remember({borrow('state')});", self.record(f"has_moved({borrow('state')})")),
            (
                language.let("was", "usize", f"address({borrow('state')})"),
                self.record(f"was == address({borrow('state')})"),
            ),
        )
        if language.name == "c" and self.chance(8):
            between = "bool again = false; if (setjmp(retry)) again = true; "
            between += "observe(next->slots[0]); if (again) return 0;"
            before, after = "", "change_or_jump(next);"
        make = language.let("next", "Owner", made)
        return f"{{ {before} {make} {between} {language.replace('state', 'next')} {after} }}"

    def released_first(self):
        language = self.language
        kept = language.let("kept", "f64", f"{language.member('state', 'real')} + {self.real()}")
        return f"{{ {kept} {language.release('state')} state = make_box(4, kept, i); }}"

    def taking_turns(self):
        language = self.language
        total = f"{language.member('older', 'real')} * 0.25 + {language.member('state', 'real')}"
        make = language.let("next", "Owner", f"make_box(4, {total}, i)")
        return f"{{ {make} {language.replace('older', 'state')} {language.move('state', 'next')} }}"

    def retyped(self):
        """Each allocation is used as one type, and the next one as another."""
        renew = "free(raw); if (!(raw = malloc(64))) abort();"
        one, other = self.any("k", "k", "(m & 7)"), self.any("k", "hide(k)")
        self.say(f"void *raw = 0; bool is_real = false; i64 one = {one}, other = {other}, i = 0; {renew}")
        first = f"{renew} ((i64 *)raw)[one] = i; is_real = false;"
        second = f"f64 kept = ((i64 *)raw)[one]; {renew} ((f64 *)raw)[other] = kept; is_real = true;"
        condition = self.any(self.marked, self.marked, self.condition)
        self.say(
            f"do {{ {first} if ({condition}) {{ {second} }} }} while (++i < n); "
            "observe_bytes((i64 *)raw + (is_real ? other : one), 8); free(raw);"
        )

    def write(self):
        language = self.language
        if language.name != "rust" and self.chance(12):
            return self.retyped()
        owners = self.any(["state"], ["state"], ["state"], ["state", "older"])
        for owner in owners:
            self.say(language.let(owner, "Owner", self.any(*["make_box(4, 1.5, m)"] * 3, "foreign_box(n)")))

        def step():
            forms = (
                [self.replacement] * 4 + [self.released_first] + [self.taking_turns] * 5 * (len(owners) - 1)
            )
            statement = self.any(*forms)
            self.say(self.any(*[statement] * 4, f"if ({self.condition()}) {statement}"))

        with self.loop():
            self.repeat([0, 0, 1], self.aside)
            self.repeat([1, 1, 1, 2], step)
            self.repeat([0, 0, 1], self.aside)
        for owner in owners:
            self.say(f"show({language.borrow(owner)}); {language.release(owner)}")


@dataclass
class Encoding:
    """`has_tag` tests `word`; the functions write expressions."""

    type: str
    has_tag: str
    # A value that fits, but not for much longer.
    edge: str
    decode: Callable[[str], str]
    fits: Callable[[str], str]
    encode: Callable[[str], str]


class Words(Topic):
    """A lossy encoding spoils some value that its guard admits, so Froe must keep it."""

    remark = "stays unboxed|without being boxed"

    def tagged(self, is_lossy):
        shift = self.any(1, 1, 2, 3, 4)
        tag, limit = self.rng.randrange(1 << shift), 1 << 63 - shift
        above, below = self.any((1, 0), (0, 1)) if is_lossy else self.any((0, 0), (0, 0), (-7, 0))
        return Encoding(
            "i64",
            f"(word & {(1 << shift) - 1}) == {tag}",
            f"({-limit} + n)" if below else f"({limit - 1} - n)",
            lambda word: f"({self.cast('i64', word)} >> {shift})",
            lambda value: f"({value} < {limit + above} && {value} >= {-limit - below})",
            lambda value: f"(({self.cast('u64', value)} << {shift}) | {tag})",
        )

    def rotated(self, is_lossy):
        tag, first, count = self.any(2, 2, 1), self.any(2, 3) if is_lossy else 3, 3 if is_lossy else 2
        return Encoding(
            "f64",
            f"(word & 3) == {tag}",
            "1e-76" if first == 2 else "1e76",
            lambda word: f"real(rotate((2 - ({word} >> 63)) | ({word} & {WORD - 3:#x}), 61))",
            lambda value: f"(add((bits({value}) >> 60) & 7, {-first & WORD:#x}) < {count})",
            lambda value: f"((rotate(bits({value}), 3) & {WORD - 3:#x}) | {tag})",
        )

    def offset(self, is_lossy):
        offset = 1 << self.any(48, 49, 51)
        return Encoding(
            "f64",
            f"word >= {offset:#x}",
            "1e305",
            lambda word: f"real(add({word}, {-offset & WORD:#x}))",
            lambda value: f"({value} == {value})",
            lambda value: f"(add(bits({value}), {offset:#x}) | {int(is_lossy)})",
        )

    def slow(self):
        again = self.encoding.encode(self.cast(self.encoding.type, "(slow_path(word) & 63) + 1"))
        leaving = ["return add(word, digest);", "return word;", "break;", self.failure("word")]
        return self.any(*leaving * 2, f"word = {again};")

    def step(self):
        encoding, old = self.encoding, self.encoding.decode("word")
        if encoding.type == "f64":
            value = f"{old} {self.any('*', '*', '+', '* 0.5 -')} {self.real()}"
        else:
            term = self.cast("u64", self.any(self.integer, self.integer, "k - 2", "k - 1"))
            value = self.cast("i64", f"add(mul({self.cast('u64', old)}, {self.any(1, 1, 3, 5)}), {term})")
        use = self.any("", "", "", self.record("word"), f"level += {self.cast('f64', old)};")
        update = f"{{ {self.language.let('next', encoding.type, value)} if ({encoding.fits('next')}) "
        update += f"{{ word = {encoding.encode('next')}; {use} }} else {{ {self.slow()} }} }}"
        guarded = f"if ({encoding.has_tag}) {update} else {{ {self.slow()} }}"
        self.say(self.any(*[update] * 6, guarded, guarded, f"if ({self.condition()}) {update}"))

    def write(self):
        kind = self.rng.choice([self.tagged, self.tagged, self.rotated, self.rotated, self.offset])
        self.encoding = encoding = kind(is_lossy=self.chance(20))
        starts = [encoding.encode(self.cast(encoding.type, "m + 4")), encoding.encode(encoding.edge)]
        self.say(self.language.let("word", "u64", self.any(self.language.get("o", "word"), "far", *starts)))
        with self.loop():
            self.repeat([1, 1, 1, 2], self.step)
            self.repeat([0, 0, 1], self.aside)
        self.say(self.record("word"))


@functools.cache
def llvm_of_rustc():
    return int(re.search(r"LLVM version: (\d+)", subprocess.check_output(["rustc", "-vV"], text=True))[1])


class Unions(Topic):
    @property
    def remark(self):
        # LLVM splits a C struct itself, and before 20 a Rust enum. That leaves Froe the test of the tag.
        is_split = self.language.name == "c" or (self.language.name == "rust" and llvm_of_rustc() < 20)
        return "carried value|slow path|outcome is known" if is_split else "fields are kept apart"

    def operation(self):
        left, right = "whole_of(left)", "whole_of(right)"
        value = self.any(f"({left} + {right}) % 1000", f"({left} ^ {right})", f"most({left}, {right}) / 2")
        steps = [f"if (is_whole(left) && is_whole(right)) {{ return whole({value}); }}"]
        if self.chance(35):
            test = self.any("real_of(left) < 9.5", "!is_whole(right)", "real_of(left) != real_of(right)")
            steps.append(f"if ({test}) {{ return fraction(real_of(left) * 0.5 + real_of(right)); }}")
        steps.append("return slow_number(left, right);")
        return self.define([("left", "Number"), ("right", "Number")], "Number", " ".join(steps))

    def operand(self):
        mixed = self.language.choose(self.condition(), f"fraction({self.real()})", f"whole({self.integer()})")
        return self.any(mixed, mixed, "value", "other", f"whole({self.integer()})")

    def write(self):
        names = [self.operation() for _ in range(self.any(1, 2))]
        self.say(self.language.let("value", "Number", self.any("whole(m)", "fraction(0.5)", "whole(0)")))
        self.say(self.language.let("other", "Number", "slow_number(value, whole(n))"))

        def step():
            inner = f"{self.any(*names)}(value, {self.operand()})"
            outer = f"{self.any(*names)}({inner}, {self.operand()})"
            self.say(f"{self.any('value', 'value', 'value', 'other')} = {self.any(inner, outer, outer)};")

        def use():
            self.say(
                self.any(
                    "if (is_whole(value)) { sum += whole_of(value); }",
                    f"if (real_of(value) > 900.5) {{ {self.any('break;', self.failure('i'))} }}",
                    "{ " + self.language.let("was", "Number", "value") + " value = other; other = was; }",
                )
            )

        with self.loop():
            self.repeat([1, 1, 2], step)
            self.repeat([0, 1], use, use, self.aside)
        for name in ("value", "other"):
            self.say(f"{self.record(f'is_whole({name})')} {self.record(f'bits(not_nan(real_of({name})))')}")


class KnownGuards(Topic):
    remark = "outcome is known"

    def test(self, subject, tag):
        mask = self.any(1, 1, 2, 3, 3, 7, 16)
        return f"({subject} & {mask}) == {tag & mask}"

    def value_guard(self):
        step = self.any(*[32] * 5, 8, 8, 4, 2)
        fast = self.any(
            f"add(word, mul({self.cast('u64', self.integer())}, {step}))",
            f"word ^ ({self.cast('u64', 'i')} << {step.bit_length() - 1})",
            f"add(word, {self.language.choose(self.condition(), 16, step)})",
        )
        self.say(f"if ({self.test('word', 5)}) {{ word = {fast}; }} else {{ word = slow_path(word); }}")

    def cell_guard(self):
        subjects = [self.language.get("o", "flags")] * 4 + [self.language.get("p", "flags")]
        if self.language.name != "rust":
            subjects += ["flags_at(place_of_o)", "far_flags_at(place_of_o)"]
        call = self.record(f"slow_path({self.cast('u64', 'i')})")
        slow = self.any(call, self.failure("i"), f"return add(digest, {self.sites});")
        self.say(f"if ({self.test(self.any(*subjects), 7)}) {{ sum += i; }} else {{ {slow} }}")

    def disturbance(self):
        get, set = self.language.get, self.language.set
        statements = [
            set(
                self.any("o", "p"), "flags", f"{get('o', 'flags')} {self.any('+ 32', '^ 1', '| 8', '& 254')}"
            ),
            f"retag({self.any('o', 'p')});",
            "word = add(word, 1);",
            f"push(a, {self.cast('i32', 'i')});",
        ]
        if self.language.name != "rust":
            statements.append(f"((u8 *){self.any('o', 'p')})[{self.any(0, 1, 'k')}] = i;")
        self.say(f"if ({self.condition()}) {{ {self.any(*statements)} }}")

    def write(self):
        language = self.language
        self.say(language.let("word", "u64", self.any("5", "(far << 5) | 5", "(far << 3) | 5")))
        subjects = [language.get("o", "flags")]
        if language.name != "rust":
            self.say("usize place_of_o = hide((usize)o);")
            subjects.append("flags_at(place_of_o)")
        # Each arm tests the tag in its own way, so that no one test dominates.
        for subject in subjects:
            tests = [
                f"if (({subject} & {mask}) != 7) {{ return {mask}; }}" for mask in (31, self.any(15, 63))
            ]
            self.say(f"if (k > 1) {{ {tests[0]} sum += m; }} else {{ {tests[1]} level = 2.0; }}")
        with self.loop():
            self.any(self.value_guard, self.cell_guard)
            self.repeat(
                [1, 2, 3], self.value_guard, self.cell_guard, self.cell_guard, self.disturbance, self.aside
            )
        self.say(self.record("word"))


class AdjacentChecks(Topic):
    remark = "adjacent checks"

    def run_of_checks(self, start):
        language, type = self.language, self.any("usize", "usize", "u32", "i32", "i64", "u16")
        container, style = self.any("s", "s", "a"), self.any("library", "library", "own", "returns")
        offsets = self.any(
            [0, 1, 2, 3], [0, 1, 2, 3], [0, 1, 2], [3, 2, 1, 0], [2, 0, 1], [0, 2, 4], [1, -1, 0]
        )
        with self.braces(""):
            self.say(language.let("at", type, self.cast(type, start)))
            for offset in offsets:
                index = self.cast(type, f"at {'-' if offset < 0 else '+'} {abs(offset)}")
                check, element = "", language.at(container, index)
                if style != "library":
                    size = self.cast(type, language.size(container))
                    outside = f"{index} < 0 || " * (type[0] == "i") + f"{index} >= {size}"
                    failure = self.failure(index) if style == "own" else f"return add(digest, {offset + 2});"
                    check, element = f"if ({outside}) {{ {failure} }} ", language.unchecked(container, index)
                read = f"digest = rotate(digest, 8) ^ {self.cast('u64', element)};"
                self.say(check + self.any(read, read, read, f"{element} = {self.any(0, 7, 100)};"))
                if self.chance(8):
                    self.say(self.any("pop(a);", "observe(digest);", language.set("o", "total", "m")))

    def write(self):
        if self.chance(40):
            self.run_of_checks(self.any("far", "far", "m", "n + k"))
            return
        with self.loop():
            listed = self.language.at("b", "i")
            self.run_of_checks(self.any(listed, listed, listed, self.language.at("s", "i") + " & 31"))
            self.repeat([0, 0, 1], self.aside)


class Containers(Topic):
    remark = "steady loop runs"

    def border(self):
        language, last = self.language, f"{self.language.size('b')} - 1"
        offset = self.any("i - 1", "i + 1", "i + 2", "i - k", "i + m")
        element = self.cast("i64", language.at("b", offset))
        value = self.any(
            self.cast("i64", language.at("b", f"most(least({offset}, {last}), 0)")),
            self.cast("i64", language.at("b", "(i + k) % (n + 1)")),
            language.choose(f"({offset} >= 0 && {offset} <= {last})", element, "0"),
            language.choose(self.condition(), self.integer(), language.get("p", "limit")),
            self.integer(),
        )
        self.say(
            self.any(f"sum += {value};", self.store(self.any("a", "s"), "i", f"{value} + {self.integer()}"))
        )

    def memory(self):
        get, set = self.language.get, self.language.set
        total = get("o", "total")
        self.say(
            self.any(
                set("o", "total", f"{total} + {self.integer()}"),
                f"if ({self.integer()} > {total}) {{ {set('o', 'total', 'i')} }}",
                self.store("s", "i", f"{get('p', 'total')} ^ i"),
                f"push(a, {self.cast('i32', self.integer())});",
                f"if ({self.marked()}) {{ step_as_real(o); }} else {{ step_as_bits(o); }}",
            )
        )

    def freed_table(self):
        """The table is read only if it has not been freed."""
        make, gain, release = self.language.table()
        self.say(make)
        with self.loop():
            scaled = self.language.choose(self.marked(), f"{gain} * i", "0")
            self.say(self.store("s", "i", scaled))
            self.repeat([0, 1], self.border, self.memory)
        self.say(release)

    def retyped(self):
        """In C, a store gives allocated memory its type."""
        self.say("f64 *room = calloc(256, sizeof(f64)); i64 *last = (i64 *)hide((usize)(room + most(m, 0)));")
        self.say("room = (f64 *)hide((usize)room);")
        with self.loop():
            self.say(f"if ({self.marked()}) *last = i;")
            self.say("room[i] = i;")
        self.say("observe_bytes(room, 256 * sizeof(f64)); free(room);")

    def write(self):
        if self.chance(15):
            return self.freed_table()
        if self.language.name == "c" and self.chance(10):
            return self.retyped()
        with self.loop():
            self.any(self.border, self.border, self.memory)
            self.repeat([0, 1, 2], self.border, self.memory, self.aside)


TOPICS = [Accessors, Boxes, Words, Unions, KnownGuards, AdjacentChecks, Containers]


def generate(seed, language):
    return TOPICS[seed % len(TOPICS)](seed, language).program()


def translation_unit(programs, language):
    """A program that runs the kernel whose position is its argument."""
    # This is no part of a body, so that reduction cannot delete it.
    result = f"  return add(digest, add({language.cast('u64', 'sum')}, bits(not_nan(level))));"
    parts = [
        "\n".join([*p.functions, language.kernel(p.name, "\n".join([*p.body, result]))]) for p in programs
    ]
    return language.unit("\n\n".join(parts), [p.name for p in programs])
