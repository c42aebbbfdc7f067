"""Writes loops that their data ends or diverts. Inputs/scan_driver.c makes data that suits them."""

import dataclasses

from writer import LineWriter

INTEGERS = ["u8", "u8", "u8", "i8", "u16", "i16", "i32", "i32", "u32", "i64", "u64"]
REALS = ["f32", "f64"]


@dataclasses.dataclass
class Scan:
    seed: int
    types: tuple[str, ...]
    reloads: bool
    # What a reduction must keep, with a place for the body.
    frame: str
    body: tuple[str, ...]

    @property
    def name(self):
        return f"scan_{self.seed}"

    def __str__(self):
        body = "\n".join(self.body)
        return f"static u64 {self.name}(struct Input *in) {{\n{self.frame.replace('BODY', body)}}}\n"


class ScanWriter(LineWriter):
    def __init__(self, seed):
        super().__init__(seed)
        self.type = self.any(*INTEGERS, *REALS * 2)
        self.other_type = self.type if self.chance(80) else self.any(*INTEGERS, *REALS)
        self.is_real = self.type in REALS
        self.out_type = self.type if self.chance(60) else self.any(*INTEGERS, *REALS)
        self.sign = self.any("+", "+", "+", "-")
        self.spacing = self.any(1, 1, 1, 1, 1, 1, 2, 3)
        self.style = self.any("index", "index", "pointer")
        self.reloads = self.style == "index" and self.chance(20)
        self.index_type = self.any("long", "long", "size_t", "int", "int", "unsigned", "short")
        self.has_cursor = self.chance(50)
        self.declarations, self.results, self.depth = [], [], 2

    def variable(self, type, start):
        name = f"v{len(self.results)}"
        self.declarations.append(f"{type} {name} = {start};")
        self.results.append(f"bits({name})" if type in REALS else name)
        return name

    def element(self, buffer=0, offset=0):
        name = f"(const {self.type} *)in->buffer[0]" if self.reloads and not buffer else "abo"[buffer]
        if self.style == "index":
            name += f" {self.sign} i" + (f" * {self.spacing}" if self.spacing > 1 and buffer < 2 else "")
        return f"AT({buffer}, {name}" + (f" {self.sign} {offset})" if offset else ")")

    def position(self):
        return "i" if self.style == "index" else f"(a - (const {self.type} *)in->buffer[0])"

    def condition(self, x=None, depth=0):
        """Something that is seldom true of ordinary data."""
        x = x or self.element()
        forms = [f"{x} == key", f"{x} == 0", f"{x} < 32", f"{x} > 110", f"{x} == 92", f"{x} <= key"]
        forms += [f"{x} != {self.element(1)}", f"{self.element(1)} == 10", f"{x} == ({self.type})in->key"]
        forms += [f"{self.element(0, self.any(1, 1, 2, -1))} {self.any('<', '>', '!=')} {x}"]
        if self.is_real:
            forms += [f"{x} != {x}", f"!({x} >= 20)", f"__builtin_fabs({x}) > 100", f"{x} * 0.5f + 1 < 9"]
        else:
            forms += [
                f"(u8)((u8){x} - 40) > 50",
                f"(u64){x} >> 7",
                f"(u32){x} % 64 == 28",
                f"!((u8){x} & 96)",
            ]
            forms += [f"AT(0, (const any{self.any(16, 32)} *)&{x}) == 0x3d22"] * (self.type in ("u8", "i8"))
            forms += [f"1u << ({x} & 31) == 1", f"({x} < 32 && 1u << (u32){x} % 32 & 0x481)"]
        if self.chance(8):
            return f"{self.position()} {self.any('== 77', '> 200', '% 64 == 63', '== in->key')}"
        if depth < 2 and self.chance(30):
            first, join = self.condition(x, depth + 1), self.any("||", "||", "&&")
            return f"({first} {join} {self.condition(x, depth + 1)})"
        return self.any(*forms)

    def departure(self):
        return self.any("break;", "break;", f"return mix({self.position()}, 5);", "{ result = 9; goto end; }")

    def search(self):
        self.say(f"if ({self.condition()}) {self.departure()}")

    def store(self, value):
        self.say(f"{'AT(2, w)' if self.has_cursor else self.element(2)} = {value};")
        if self.has_cursor:
            self.say(f"w{self.sign * 2};")

    def copy(self):
        x = self.element()
        if self.is_real and self.out_type not in REALS:
            self.say(f"if (!({x} >= 0 && {x} < 127)) {self.departure()}")
            return self.store(x)
        changed = f"{x} * 2" if self.is_real else f"({x} ^ 32)"
        self.store(self.any(x, x, changed, f"{x} > 70 ? {changed} : {x}", self.position(), "key"))

    def rare_branch(self):
        with self.braces(f"if ({self.condition()})"):
            kind = self.any("note", "note", "count", "store", "skip", "continue", "loop")
            if kind == "note":
                self.say(f"note(in, {self.position()});")
                if self.reloads:
                    self.say("if (!in->count) break;")
            elif kind == "loop" and not self.reloads:
                self.say("note(in, 2); for (u64 k = in->notes % 4; k; k--) note(in, k);")
            elif kind == "count":
                self.say(f"{self.variable('u32', 0)} = {self.position()};")
            elif kind == "store":
                self.store(self.any("92", self.position()))
            elif kind == "skip":
                self.say("i++;" if self.style == "index" else f"a{self.sign * 2};")
            else:
                self.say("continue;")

    def choice(self):
        if self.is_real:
            return self.rare_branch()
        cases = "case 10: case 92: note(in, 1); break; case 0: goto end; case 7: continue;"
        self.say(f"switch ({self.element()}) {{ {cases} }}")
        if self.reloads:
            self.say("if (!in->count) break;")

    def extremum(self):
        x, relation = self.element(), self.any("<", ">", "<=", ">=")
        in_memory = self.out_type == self.type and self.chance(25)
        best = (
            f"AT(2, ({self.type} *)in->buffer[2])" if in_memory else self.variable(self.type, self.any(61, 0))
        )
        where = f", {self.variable('long', -1)} = {self.position()}" if self.chance(70) else ""
        test = f"{x} {relation} {best}"
        self.say(f"if ({self.any(test, test, test, f'!({test})')}) {best} = {x}{where};")

    def total(self):
        if self.is_real:
            return self.say(f"{self.variable('u32', 0)} += {self.condition()};")
        type = self.any("i32", "u32", "i64", "u64", *[self.type] * 4)
        sum = self.variable(
            type, self.any(0, 0, "in->key << 24", "-in->key", "0x7fffd000", "0x6ffff000", "1ULL << 63")
        )
        if self.chance(25):
            return self.say(f"{sum} = (u64){sum} {self.any(*'+-+-&|^')} {self.element()};")
        if type in ("u32", "u64") and self.chance(40):
            term = f"({type}){self.element()}"
            return self.say(f"if ({term} > ({type})-1 - {sum}) {self.departure()} {sum} += {term};")
        operation = self.any("add", "add", "sub")
        failure = self.departure() if self.chance(80) else f"{sum} = 0;"
        self.say(f"if (__builtin_{operation}_overflow({sum}, ({type}){self.element()}, &{sum})) {failure}")

    def checked(self):
        if self.is_real:
            root = f"sqrt{'f' * (self.type == 'f32')}({self.element()})"
            return self.store(root) if self.out_type in REALS else self.say(f"if ({root} > 10) break;")
        operands = f"{self.element()}, ({self.type}){self.any('key', 1, self.element())}"
        with self.braces(""):
            self.say(f"{self.type} own;")
            operation = self.any("add", "sub", "mul")
            self.say(f"if (__builtin_{operation}_overflow({operands}, &own)) {self.departure()}")
            self.store("own")

    def remember(self):
        if self.chance(50):
            last = self.variable(self.type, 61)
            self.say(f"if ({self.element()} {self.any('<', '>', '!=')} {last}) {self.departure()}")
            self.say(f"{last} = {self.element()};")
        else:
            last = self.variable("long", self.any(-1, 0, 5))
            self.say(f"if ({self.condition()}) result = mix(result, {last}), {last} = -7;")
            self.lines[-1] += f" else {last} = {self.position()};"

    def unrolled_search(self):
        self.spacing, departure = self.any(2, 4), self.departure()
        test = self.any("{} == key", "{} < 32", "{} == 0 || {} > 110")
        offsets = list(range(self.spacing))
        if self.chance(25):
            offsets[-1] = self.any(0, self.spacing)
        for offset in offsets:
            own = test if self.chance(93) else "{} == 92"
            self.say(f"if ({own.replace('{}', self.element(0, offset))}) {departure}")

    def loop_head(self):
        bound = "in->count" if self.reloads else "n"
        if self.style == "index":
            test = self.any(f"i < {bound}", f"i < {bound}", f"i + 2 <= {bound}", f"i < {bound} && i != 333")
            if not self.reloads:
                test = self.any(test, test, test, "i != n", self.element(), f"i < n-- && {self.element()}")
            return f"for (; {test}; i++)"
        ahead = "<" if self.sign == "+" else ">"
        test = self.any(
            f"a {ahead} end", "a != end", "n-- > 0", self.element(), f"a {ahead} end && {self.element(1)}"
        )
        steps = [f"{name} {self.sign}= {self.spacing if name != 'o' else 1}" for name in "abo"]
        return f"for (; {test}; {', '.join(steps)})"

    def write(self, seed):
        if self.chance(8):
            self.unrolled_search()
        else:
            kinds = [self.search, self.search, self.rare_branch, self.rare_branch, self.extremum, self.total]
            kinds += [self.checked, self.remember, self.choice]
            statements = [self.rng.choice(kinds) for _ in range(self.any(1, 1, 1, 2, 2, 3))]
            statements += [self.copy] * self.any(0, 0, 0, 1, 1, 1, 2)
            self.rng.shuffle(statements)
            for statement in statements:
                statement()
        results = [*self.results, self.position(), "w - o", "n"]
        lines = [
            f"const {self.type} *a = in->buffer[0], key = in->key;",
            f"const {self.other_type} *b = in->buffer[1];",
            f"{self.out_type} *o = in->buffer[2], *w = o;",
            f"{self.index_type} i = 0, n = in->count;",
            f"const {self.type} *end = a {self.sign} in->count * {self.spacing};",
            "u64 result = 0;",
            *self.declarations,
            f"{self.loop_head()} {{\nBODY\n  }}\nend:",
            *(f"result = mix(result, {value});" for value in results),
            "return result;",
        ]
        frame = "".join(f"  {line}\n" for line in lines)
        return Scan(seed, (self.type, self.other_type, self.out_type), self.reloads, frame, tuple(self.lines))


def generate(seed):
    return ScanWriter(seed).write(seed)


def translation_unit(scans):
    entries = [
        f'  {{"{scan.name}", {scan.name}, {{{", ".join(scan.types).upper()}}}, {int(scan.reloads)}}},'
        for scan in scans
    ]
    return "\n".join(
        ['#include "scan.h"', *map(str, scans), "const struct Scan BUILD[] = {", *entries, "  {0}};", ""]
    )
