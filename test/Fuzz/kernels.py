"""Generates C kernels that tempt each of Froe's transforms. Inputs/kernel.h has their vocabulary.

Every variable is declared at the top and every statement is a line, or a line and the deeper ones
after it. So any statement can be deleted, which is all that reduction needs.
"""

from dataclasses import dataclass

from writer import LineWriter

COMPARES = ["<", "<", "<=", ">", ">=", ">=", "==", "!="]
SIZES = {"u8": 1, "i8": 1, "u16": 2, "i32": 4, "u32": 4, "i64": 8, "u64": 8, "float": 4, "double": 8}


@dataclass(frozen=True)
class Kernel:
    seed: int
    element: str
    counter: str
    body: tuple[str, ...]

    @property
    def name(self):
        return f"kernel{self.seed}"

    def source(self):
        element, counter = self.element, self.counter
        statements = "\n".join(self.body)
        return f"""\
__attribute__((noinline)) u64 JOIN({self.name}, BUILD)({element} *p, {element} *q, struct Header *h, u8 *b,
    {counter} n, {counter} lo, {counter} m, {counter} s) {{
  typedef {element} T;
  typedef {counter} I;
  I i = 0, y = 0, at = m, before = 0;
  T sum = 0, last = 1, *cursor = p;
  u64 digest = 0, word = m;
  i64 tagged = lo | (s & 1);
  int first = 1;
  struct Box *box = 0;
{statements}
  if (box) digest += box->value, free(box);
  return digest + word + tagged + BITS(sum + 0.0) + BITS(last + 0.0) + i + at + (cursor - p);
}}
static u64 run_{self.name}(const struct Input *in) {{
  return JOIN({self.name}, BUILD)(in->p, in->q, in->header, in->bytes, in->n, in->lo, in->m, in->s);
}}
"""


def translation_unit(kernels, strict):
    rows = "".join(
        f'  {{"{k.name}", run_{k.name}, {SIZES[k.element]}, {int(k.element[0] in "fd")}, {int(strict)}}},\n'
        for k in kernels
    )
    prelude = f"#define STRICT {int(strict)}\n"
    prelude += '#include "kernel.h"\n#define PASTE(a, b) a##_##b\n#define JOIN(a, b) PASTE(a, b)\n'
    return "\n".join(
        [prelude, *(k.source() for k in kernels), f"const struct Kernel BUILD[] = {{\n{rows}  {{0}}}};\n"]
    )


class Writer(LineWriter):
    def __init__(self, seed):
        super().__init__(seed)
        rng = self.rng
        self.element = rng.choice([*SIZES, "u8", "u32", "i32"])
        self.counter = rng.choice(["i32"] * 4 + ["u32", "u32", "i64", "i64", "u64", "u64", "u8", "i16"])
        self.is_float = self.element in ("float", "double")
        self.sites = 0
        # Expressions for the position in the row, and for what inner and outer loops add to it.
        self.x, self.taps, self.row = "i", [], ""
        # Real loops are about one or two things, and those are the ones that pay without force.
        themes = [self.border, self.border, self.memory, self.memory, self.carry, self.check]
        themes += [self.state, self.tags, self.nest, self.control, self.control, self.rare]
        themes += [self.kinds, self.kinds]
        self.themes = rng.sample(themes, rng.randint(1, 3))

    def near(self):
        offset = self.any(
            "",
            "",
            " + 1",
            " - 1",
            " + 2",
            " - 2",
            " + 3",
            *(f" {self.any('+', '-')} {t}" for t in self.taps * 5),
        )
        return f"({self.x}{offset})"

    def bound(self):
        return self.any("n", "n", "n - 1", "n - 2", "m", "m", "0", "1", "2", "n / 2", "h->length", "n - m")

    def wrapping(self):
        narrow = self.any("u8", "i8", "u16", "u32", "i32", "u32", "i32", "u64", "i64")
        scale = self.any("", "", " * s", " * 3", " * -1")
        return f"({narrow})((u64){self.near()}{scale} + {self.any('lo', 'm')})"

    def index(self):
        e, length = self.near(), self.any("n", "n", "n", "m", "h->length")
        return self.any(
            f"MIN({e}, {length} - 1)",
            f"MAX({e}, 0)",
            f"MIN(MAX({e}, 0), {length} - 1)",
            f"({e} < 0 ? -{e} : {e} >= {length} ? 2 * {length} - 2 - {e} : {e})",
            f"({e} < 0 ? {e} + {length} : {e} >= {length} ? {e} - {length} : {e})",
            f"({e} + {length}) % {length}",
            f"({e} + {self.any('m', 'lo', 'h->position')}) % {self.any(length, 61)}",
            f"({e} + lo) & {self.any('(m - 1)', 63, 7, 126)}",
            f"({self.x} > 1 ? {self.x} - 2 : 0)",
            f"(u8){self.wrapping()}",
            f"(u32)((u32){e} + (u32)lo) - (u32)(lo + s)",
            f"(2 * {e} + s) >> 1",
            f"{e} / {self.any('m', 50)}",
            f"({e} + {self.any(0, 'lo')}) >> {self.any(3, 6)}",
            f"{e} * s",
            f"n - 1 - {e}",
            self.any("at", "before"),
        )

    def buffer(self):
        return self.any("p", "p", "q", "q", "(T *)h->data")

    def here(self):
        return f"AT({self.buffer()}, {self.row}{self.any(self.x, self.x, self.near)})"

    def fixed_place(self):
        return f"AT({self.buffer()}, {self.any('0', '0', '1', 'm', 'n - 1', 'y', 'h->key')})"

    def condition(self, depth=0):
        compare = self.any(*COMPARES)
        if depth < 2 and self.chance(20):
            return (
                f"({self.condition(depth + 1)} {self.any('&&', '&&', '||', '&')} {self.condition(depth + 1)})"
            )
        ranged = f"({self.near()} {compare} {self.bound()})"
        narrow = self.any("u8", "i8", "u32", "i32", "u64", "i64")
        return self.any(
            *[ranged] * 5,
            f"(i {compare} {self.any('m', 'lo', 'at', 'y')})",
            f"({self.wrapping()} {compare} {self.any('m', f'({narrow})m', '100', self.wrapping)})",
            f"(2 * {self.x} {compare} n - {self.x})",
            f"__builtin_{self.any('add', 'sub', 'mul')}_overflow(({narrow})i, ({narrow})m, &({narrow}){{0}})",
            f"({self.any('m', 's', 'y', 'h->key')} {compare} {self.any(0, 1, 'n')})",
            f"({self.here()} {compare} {self.any(0, 2, 13, self.fixed_place)})",
            f"({self.any('word', 'tagged', 'at', 'i')} & 1)",
            self.any("first", "(before < at)"),
        )

    def term(self):
        e = self.near()
        return self.any(
            self.here,
            self.here,
            self.fixed_place,
            lambda: f"AT({self.buffer()}, {self.row}({self.index()}))",
            lambda: f"({e} >= 0 && {e} < n ? AT({self.buffer()}, {self.row}{e}) : {self.any(0, 'last')})",
            lambda: f"({self.condition()} ? {self.here()} : {self.any(3, 'sum', self.fixed_place)})",
            self.any("(T)h->key", "last", f"(T){self.x}"),
        )

    def value(self):
        operators = ["+", "+", "-", "*"] + ([] if self.is_float else ["^"])
        text = self.term()
        for _ in range(self.rng.randint(0, 2)):
            text = f"({text} {self.any(*operators)} {self.term()})"
        return text

    def assign(self, target, value):
        self.say(f"{target} = NUMBER({value});")

    def record(self, value):
        self.say(f"digest = digest * 31 + (u64)({value});")

    def border(self):
        if self.taps or self.chance(25):
            self.assign("sum", f"sum + {self.value()}")
        else:
            self.assign(self.here(), self.value())

    def memory(self):
        match self.rng.randrange(9):
            case 7:
                best, item = (
                    self.any(self.fixed_place, "h->key", "h->total"),
                    self.any(self.here, f"AT(b, {self.x})"),
                )
                self.say(f"if ({item} {self.any('<', '>', '<=')} {best}) {best} = {item};")
            case 0:
                self.say(f"AT(b, {self.x}) ^= {self.any('h->key', 'h->key + 1', 'AT(b, 0)', 'h->length')};")
            case 1:
                self.say(f"h->total += {self.any(f'AT(b, {self.x})', self.x, 'h->position')};")
            case 2:
                place = self.fixed_place()
                self.assign(place, f"{place} + {self.here()}")
            case 3:
                with self.braces(f"if ({self.any('h->position < h->length', '1', self.condition)})"):
                    self.assign("last", self.term())
                    self.say(
                        self.any("AT((T *)h->data, h->position) = last;", f"AT(b, h->position) = {self.x};")
                    )
                    self.say("h->position++;")
            case 4:
                self.assign(self.fixed_place(), self.term())
            case 5:
                self.assign(f"AT(q, AT(b, {self.x}) & 15)", f"{self.fixed_place()} + 1")
            case 6:
                self.assign("AT(cursor, 0)", self.term())
                self.say(f"cursor = PLUS(cursor, {self.any(1, 1, 's', -1)});")
            case _:
                self.assign(self.here(), f"{self.here()} + {self.any('h->key', self.fixed_place)}")

    def carry(self):
        source, other, sign = self.buffer(), self.buffer(), self.any("+", "+", "-")
        weight = self.any("3", "s", self.fixed_place, lambda: f"(T)({self.condition()} ? 2 : m)")
        shape = self.any("{a}", "{a} * {w}", "({a} + {b}) * {w} - {a} * {b}")
        taps = self.rng.sample(range(-3, 4) if self.chance(50) else range(-3, 0), self.rng.randint(1, 3))
        terms = [
            shape.format(
                a=f"AT({source}, {self.x} {sign} {t})", b=f"AT({other}, {self.x} {sign} {t})", w=weight
            )
            for t in taps
        ]
        total = f" {self.any('+', '+', '-')} ".join(f"({term})" for term in terms)
        self.assign(
            f"AT({self.any(source, source, self.buffer)}, {self.x})",
            total + self.any("", f" + {self.here()}"),
        )

    def check(self):
        unsigned, length = self.any("u32", "u64", "usize", "I"), self.any("n", "m", "h->length", "h->length")
        start = self.any(
            self.near, self.near, self.index, "at", f"AT(b, {self.x}) + m", f"({unsigned})lo + {self.x}"
        )
        for offset in self.any([0], [0], [0, 1], [0, 1, 2, 3], [2, 0, 1], [-1, 1]):
            self.sites += 1
            index = f"({unsigned})(({unsigned})({start}) + {offset})"
            failure = self.any(*[f"fail({self.sites}, {index});"] * 4, f"report({index});", "return digest;")
            self.say(f"if ({index} {self.any('>=', '>=', '>=', '>')} ({unsigned}){length}) {failure}")
            if self.chance(70):
                place = f"AT({self.buffer()}, {index})"
                self.assign(*self.any(("sum", f"sum + {place}"), (place, self.any("last + 1", self.here))))

    def state(self):
        length = self.any("n", "m", "m", "h->length", "70")
        self.assign(self.here(), f"first ? 0 : AT({self.buffer()}, {self.any('at', 'at', 'before')})")
        self.say(
            self.any(
                f"if (++at {self.any('==', '>=')} {length}) at = 0;",
                f"at = (at + 1) % {length};",
                f"at = (at + s) & ({length} - 1);",
                f"at = at ? at - 1 : {length} - 1;",
                f"at += at < {length};",
                f"at += s; if (at >= {length}) at -= {length};",
                f"if ({self.condition()}) at++;",
            )
        )
        self.say(
            self.any(f"before = {self.x};", "before = at;", f"if ({self.condition()}) before = {self.x};")
        )
        self.say(
            self.any("first = 0;", "first = 0;", "first = !first;", f"if ({self.condition()}) first = 0;")
        )

    def tags(self):
        operand = self.any("m", "3", f"AT(b, {self.x})", f"(i64){self.x} * 2 + 1", "h->total", "word")
        match self.rng.randrange(6):
            case 0 | 1:
                self.say(f"tagged = tagged_{self.any('add', 'add', 'xor')}(tagged, {operand});")
            case 2:
                self.say(f"h->total = tagged_add(h->total, {operand});")
            case 3:
                self.say(f"if (tagged_less(tagged, {operand})) digest += tagged >> 1;")
            case 4:
                scale = self.any("0.5", "1e30", "-1")
                self.say(f"word = box_float(unbox_float(word) * {scale} + AT(b, {self.x}));")
            case _:
                self.say(
                    f"if ((word & 3) == 1) word += {self.any(4, 4, 2, '4 * s')}; "
                    "else word = slow_path(word, i);"
                )

    def boxes(self):
        fresh = f"new_box({self.any(4, 4, f'4 - {self.condition()}')}, box->value * 3 + {self.x})"
        between = self.any("", "", "digest += box->value - next->value;", "if (i == m) observe(next->value);")
        self.say(
            f"if (box) {{ struct Box *next = box->type == 4 ? {fresh} : slow_box(box); "
            f"{between} free(box); box = next; }}"
        )

    def nest(self):
        if len(self.taps) == 2:
            return self.border()
        tap = "jk"[len(self.taps)]
        limits = self.any(
            "-1; # <= 1; #++", "0; # < 3; #++", "0; # < (m & 7); #++", "-s; # <= s; #++", "4; # > 0; # -= 2"
        )
        with self.braces(f"for (int {tap} = {limits.replace('#', tap)})"):
            self.taps.append(tap)
            self.say("TICK;")
            if self.chance(30):
                self.assign(f"AT({self.buffer()}, at)", self.value())
                self.say(self.any("at++;", "at++;", "at += s;"))
            if self.chance(40):
                self.say(f"if ({self.condition()}) continue;")
            self.any(self.border, self.border, self.border, self.check, self.nest, self.statement)
            self.taps.pop()

    def control(self):
        if self.depth > 4:
            return self.record(self.condition())
        match self.rng.randrange(8):
            case 0:
                self.say(f"if ({self.condition()}) {self.any('break;', 'return digest + i;', 'continue;')}")
            case 1:
                with self.braces(f"switch ({self.any(self.x, f'n - {self.x}', 's', 'h->key')})"):
                    for label in ["case 0", "case 1: case 3", "default"]:
                        with self.braces(label + ":"):
                            self.any(self.border, self.memory)
                            self.say(self.any("break;", "break;", ";"))
            case 2:
                self.record(self.any(self.wrapping, self.index, self.condition))
            case _:
                with self.braces(f"if ({self.condition()})"):
                    self.any(self.border, self.statement)
                if self.chance(50):
                    with self.braces("else"):
                        self.any(self.border, self.statement)

    def rare(self):
        self.say(
            self.any(
                f"if ({self.condition()}) report({self.x});",
                f"{{ __attribute__((cleanup(observe_cleanup))) u64 held = h->total + i; "
                f"if ({self.condition()}) may_unwind(i); }}",
                "digest += *(volatile u8 *)&h->key;",
                f"if ({self.condition()}) h->length--;",
                f"if ({self.condition()}) h->data = q;",
                f"__builtin_memmove(&AT(b, {self.x} + 1) - 1 + 0 * AT(b, {self.x}), &h->position, 2);",
            )
        )

    def kinds(self):
        """Regions, modes, invariant divisors, pairs of extrema, and indices that wrap in a loop."""
        x, here = self.x, self.here()
        match self.rng.randrange(7):
            case 0:
                distance = f"({x} < m ? m - {x} : {x} - m)"
                with self.braces(f"if ({distance} {self.any(*COMPARES)} {self.any('lo', 's', 'h->key')})"):
                    self.border()
            case 1:
                for word, bound in zip(["if", "else if", "else if"], ["s", "m", "lo"], strict=True):
                    with self.braces(f"{word} ({x} {self.any(*COMPARES)} {bound})"):
                        self.border()
            case 2:
                with self.braces(f"switch ({self.any('h->key', 'h->key & 7', 'AT(b, 0)')})"):
                    for label in ["case 0", "case 1", "case 2", "case 5", "default"]:
                        with self.braces(label + ":"):
                            self.assign(here, self.term())
                            self.say("break;")
            case 3:
                type = self.any("i32", "u32")
                divisor = f"({type}){self.any('m', 'lo', 'h->key')}"
                self.assign(here, f"({type})(AT(b, {x}) * 0x1010101u) {self.any('/', '%')} {divisor}")
            case 4:
                low, high = self.rng.sample(["AT(q, 0)", "AT(q, 1)"], 2)
                apart = f"if (last < {low}) {low} = last; else if (last > {high}) {high} = last;"
                merged = (
                    f"do {{ __typeof__({low}) *end; if (last < {low}) end = &{low}; "
                    f"else if (last > {high}) end = &{high}; else break; *end = last; }} while (0);"
                )
                self.say(f"last = {here}; {self.any(apart, merged)}")
            case 5:
                laps = "while (at >= m) { TICK; at -= m; }"
                self.say(f"if (m > 0 && lo >= 0 && lo < 200) {{ at = {x} + lo; {laps} }}")
                self.assign(here, "AT(q, at)")
            case _:
                self.assign(f"AT(p, {x})", f"AT(b, {x}) & 1 ? {self.term()} : AT(p, {x} - 1) + 1")

    def statement(self):
        self.any(*self.themes)

    def loop_head(self):
        """A `for`, and the position that its counter stands for."""
        length = self.any("n", "n", "n", "h->length")
        return self.any(
            *[(f"for (i = 0; i < {length}; i++)", "i")] * 5,
            (f"for (i = 3; i + 3 < {length}; i++)", "i"),
            (f"for (i = 3; i < {length}; i += {self.any(1, 2, 's')})", "i"),
            (f"for (i = 0; i != {length}; i++)", "i"),
            ("for (i = n; i-- > 0;)", "i"),
            ("for (i = n - 1; i >= 1; i--)", "i"),
            (f"for (i = lo; i {self.any('<', '<=', '!=')} (I)(lo + n); i++)", "(I)(i - lo)"),
            (f"for (i = lo; i {self.any('>', '>=', '!=')} (I)(lo - n); i--)", "(I)(lo - i)"),
            ("for (T *c = p, *end = PLUS(p, n); c < end; c++, i++)", self.any("i", "(c - p)")),
            ("for (i64 t = 1; tagged_less(t, (i64)n * 2 + 1); t = tagged_add(t, 3))", "(t >> 1)"),
        )

    def loop(self):
        head, self.x = self.loop_head()
        with self.braces(head):
            self.say("TICK;")
            for _ in range(self.any(1, 1, 2, 2, 3)):
                self.statement()

    def kernel(self, seed):
        if self.chance(6):
            self.say(f"box = {self.any('new_box(4, m)', 'foreign_box(m)')};")
            self.themes += [self.boxes] * 2
        if self.chance(25):
            self.row = self.any("y * n + ", "y * n + ", "y + ", "")
            with self.braces(f"for (y = 0; y < {self.any('2', '(m & 3)', 's + 1')}; y++)"):
                self.say("TICK;")
                self.loop()
        else:
            for _ in range(self.any(1, 1, 1, 2)):
                self.loop()
        return Kernel(seed, self.element, self.counter, tuple(self.lines))


def generate(seed):
    return Writer(seed).kernel(seed)
