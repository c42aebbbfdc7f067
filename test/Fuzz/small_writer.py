"""Writes the loops of docs/small.md, memo.md and assist.md in C, each from its own seed, and near misses.

They take the arguments of nest_writer.py, and its driver runs them. `n` counts pixels. `m` and `l` are the
channels, side, stride or distance: about a third of the driver's counts are from 1 to 4, and have a version.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager

import nest_writer
from nest_writer import INTEGERS, REALS, Nest
from writer import LineWriter


class SmallWriter(LineWriter):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        main = self.any("u8", "u8", "u8", "i16", "u32", "f32", "f32", *INTEGERS, *REALS)
        self.is_real = main in REALS
        others = [self.any(*REALS if self.is_real else INTEGERS) if self.chance(20) else main for _ in "bc"]
        self.types = dict(zip("abcd", [main, *others, self.any("u8", "i32", "i32")], strict=True))
        self.index = self.any("int", "int", "long", "long", "size_t", "unsigned")
        self.sum = main if self.is_real else self.any("u32", "u64")
        self.source = self.any("a", "b", "b")
        self.apart = self.chance(15)

    def loop(self, name: str, end: object, first: object = 0) -> AbstractContextManager[None]:
        return self.braces(f"for ({self.index} {name} = {first}; {name} < {end}; {name}++)")

    def usually(self, usual: object, *near_misses: object) -> str:
        return str(self.any(*near_misses) if self.chance(12) else usual)

    def formula(self) -> Callable[[str, str], str]:
        """A function of two values, to use as often as needed."""
        forms = ["{0} + {1}", "{0} - {1}", "{0} * {1}", "{0} / 2 + {1}", "({0} > {1} ? {0} : {1})"]
        forms += ["{0} * 0.3f + {1}"] if self.is_real else ["({0} ^ {1})", "({0} + {1} + 1) / 2"]
        return self.any(*forms).format

    def store(self, index: str, value: str) -> None:
        condition = self.any(f"AT(d, {index}) & 1", f"AT(a, {index}) > 2", "l > 3")
        guard = f"if ({condition}) " if self.chance(12) else ""
        target = f"checked({index}, size)" if self.chance(8) else index
        self.say(f"{guard}AT(a, {target}) {self.any('=', '=', '+=')} {value};")
        if self.chance(6):
            self.say(f"result = mix(result, {'bits' * self.is_real}({value}));")

    def make_real(self) -> str:
        real, self.is_real = self.any(*REALS), True
        self.types.update(dict.fromkeys("abc", real))
        return real

    def small_count(self) -> str:
        """A count in memory is loaded again after each store that might change it."""
        if self.chance(20):
            return "AT(d, 0)"
        if self.chance(20):
            self.say(f"if (m == {self.any(2, 3, 5, 8, 16)}) result = AT(d, 1);")
        return "m"

    def channels(self) -> None:
        count = self.small_count()
        at = f"p * {count} + e"
        with self.loop("p", "n"):
            self.say(f"{self.types['c']} own = AT(c, p);")
            with self.loop("e", count):
                other = self.any("own", "own", "AT(c, p)", "AT(c, e)")
                if self.types["a"] == self.types["b"] and self.chance(30):
                    self.say(f"add_{self.types['a']}(&AT(a, {at}), &AT(b, {at}), {other});")
                else:
                    to = self.any(at, at, at, "e * n + p", "p")
                    self.store(to, self.formula()(f"AT({self.source}, {at})", other))
            if self.chance(10):
                self.say("if (own == 0) break;")

    def local_channels(self) -> None:
        self.say("if (m > 4) return 1;")
        with self.loop("p", "n"):
            self.say(f"{self.sum} sums[4] = {{0}};")
            with self.loop("k", self.any(2, "l")), self.loop("e", "m"):
                self.say(f"sums[e] += {self.formula()('AT(b, (p + k) * m + e)', 'AT(c, k)')};")
            with self.loop("e", "m"):
                self.store("p * m + e", "sums[e]")

    def window(self) -> None:
        side, stride = self.any(("m", "m"), ("m", "m"), (3, "m"), ("l", "m"))
        with self.loop("y", self.any(2, "l")), self.loop("x", "n"):
            self.say(f"{self.sum} sum = 0;")
            with self.loop("v", side), self.loop("u", side):
                tap = f"AT({self.source}, (y * {stride} + v) * pitch + x * {stride} + u)"
                self.say(f"sum = {self.formula()('sum', tap)};")
            self.store("y * n + x", "sum")

    def stride(self) -> None:
        self.small_count()
        with self.loop("e", self.any(1, "m")), self.loop("i", "n"):
            to, origin = self.rng.sample(["e * n + i", "i * m + e"], 2)
            self.store(to, self.formula()(f"AT(b, {origin})", self.any("1", "AT(c, i)")))

    def recurrence(self) -> None:
        distance = self.any(self.small_count, "pitch")
        with self.loop("i", "n * 2", self.any(distance, 0)):
            self.store("i", self.formula()(f"AT(a, i - {distance})", f"AT({self.source}, i)"))

    def dense(self) -> None:
        count = self.small_count()
        pitch = self.usually(count, "pitch", f"({count} + 1)")
        walks, rows = self.chance(30), self.any(1, 1, "l")
        self.say(f"{self.types['a']} *to = a;")
        self.say(f"{self.index} p = 0, step = {pitch};")
        with self.loop("y", rows), self.braces("for (p = 0; p < n; p++)"):
            with self.loop("e", count, self.usually(0, 1)):
                at = f"(y * n + p) * {pitch} + e"
                other = self.usually(self.any("3", "AT(c, 0)", f"AT(c, {at})", f"AT(a, {at} + 1)"), "e")
                value = self.formula()(f"AT({self.source}, {at})", other)
                self.say(f"AT(to, e) = {value};" if walks else f"AT(a, {at}) = {value};")
            self.say(f"to += step, step += {self.usually(0, 'm / 4', '(m >> 7)', 1)};")
        self.say(f"result += {self.any(0, 0, 'p', 'to - a')};")

    def like_channels(self) -> None:
        count, formula = self.any(2, 3, 3, 4), self.formula()
        other = self.any("3", "3", "AT(c, {})", f"AT({self.source}, {{}} + 1)", "AT(c, p)")
        order, loads_first = self.rng.sample(range(count), count), self.chance(50)
        with self.loop("p", "n"):
            for channel in order:
                at = f"p * {count} + {channel}"
                own = self.formula() if self.chance(5) else formula
                value = own(f"AT({self.source}, {at})", other.format(at))
                target = f"{self.types['a']} v{channel}" if loads_first else f"AT(a, {at})"
                self.say(f"{target} = {value};")
            for channel in sorted(order) * loads_first:
                self.say(f"AT(a, p * {count} + {channel}) = v{channel};")

    def pixels(self) -> None:
        self.types.update(a="u8", b="u8")
        with self.loop("p", "n"):
            self.say(f"u32 pixel = PIXEL({self.source}, p);")
            value = self.any(
                "~pixel", "pixel >> 8 | pixel << 16", "pixel + 0x0180ff", "pixel >> 1 & 0x7f7f7f"
            )
            self.say(f"PIXEL(a, {self.any('p', 'p', 'n - p')}) = {value};")

    def phase(self) -> str:
        counter = self.any("i", "i", "i", "(i + l)", "(i + pitch)", "(3 * i)", "(n - i)", "(u8)(i + l * 4)")
        return f"{counter} {self.any('& 1', '& 3', '& 3', '& 7', '& 31', '& 5', '% 3', '% 4', '% 6', '% 31')}"

    def period(self) -> None:
        with self.loop("i", "n * 3 + m", self.any(0, 0, "l")):
            key = f"AT({self.any(*'ccccca')}, {self.phase()})"
            if self.chance(25):
                key = f"({self.formula()(key, self.any(f'AT(b, {self.phase()})', f'({self.phase()})'))})"
            origin = self.any("i", "i", "i", "i + 1", "i - l", "2 * i")
            self.store("i", self.formula()(f"AT({self.source}, {origin})", key))

    def cursor(self) -> None:
        period = self.any(2, 4, 4, 8, 32, 3)
        start = self.any(0, 0, 1, f"l & {period - 1}", "l & 7")
        self.say(f"{self.any(self.index, 'u8')} at = {start};")
        with self.loop("i", "n * 3 + m"):
            self.store("i", self.formula()(f"AT({self.source}, i)", "AT(c, at)"))
            self.say(
                self.any(
                    f"at = (at + 1) & {period - 1};",
                    f"if (++at == {period}) at = 0;",
                    f"at = at == {period - 1} ? 0 : at + 1;",
                )
            )
        self.say(f"result += {self.any(0, 'at')};")

    def table(self) -> None:
        size, count = self.any(5, 9, 12), 2 * self.any(19, 19, 30)
        steps = ", ".join(str(self.rng.randrange(size)) for _ in range(count))
        self.say(f"static const u8 steps[] = {{{steps}}};")
        with self.loop("p", "n"):
            self.say(f"{self.types['b']} window[{size}];")
            with self.loop("k", size):
                self.say("window[k] = AT(b, p + k);")
            with self.braces(f"for (int s = 0; s < {count}; s += 2)"):
                self.say(f"{self.types['b']} x = window[steps[s]], y = window[steps[s + 1]];")
                self.say("window[steps[s]] = x < y ? x : y, window[steps[s + 1]] = x < y ? y : x;")
                if self.chance(15):
                    self.say("if (x == 2) break;")
            self.store(
                "p", self.formula()(f"window[{size // 2}]", self.any(*["window[0]"] * 5, "window[p % 5]"))
            )

    def columns(self) -> None:
        """Lanes swap these two loops, and then must be apart over a whole row."""
        with self.loop("x", "n * 2"), self.loop("y", "m", 1):
            above = f"AT({self.source}, (y - 1) * pitch + x + {self.any(0, 0, 0, 'l')})"
            self.store("y * pitch + x", self.formula()(above, self.any("AT(c, y)", "AT(c, x)")))

    def feedback(self) -> None:
        """Each row is a recurrence through memory."""
        self.make_real()
        along, back = self.any(("x", -1), ("x", -1), ("n - x", 1), ("2 * x", -2))
        with self.loop("y", "m"), self.loop("x", "n", 1):
            at = f"y * pitch + (long)({along})"
            before = f"AT(a, {at} + {self.usually(back, -back, 2 * back, 'l')})"
            self.store(at, self.formula()(before, f"AT({self.source}, {at})"))
            self.say(self.usually("", "AT(b, x) = 1;", "if (AT(d, x) == 0) break;"))

    def math_of_byte(self) -> None:
        """Some of these calls set errno, and in some the byte is not all that changes."""
        f = self.any("f", "")
        byte = self.any("(u8)AT(d, p)", "(AT(d, p) & 3)", "(i8)AT(d, p)", "(AT(d, p) >> 2 & 15)", "l")
        other = self.any("m", "0.7f", "AT(c, 0)", "AT(a, 0)", "y", self.usually("2", "p", "AT(c, p)"))
        x = self.any(byte, f"{byte} / 255.f", f"{byte} - 1.f", f"{byte} * -0.f", f"(f32){byte} * {other}")
        call = self.any(
            f"{self.any('log', 'exp', 'sin', 'tanh', 'acos')}{f}({x})",
            f"pow{f}({x}, {other})",
            f"atan2{f}({other}, {x})",
            f"log{f}(exp{f}({x}))",
        )
        self.say("errno = 0;")
        with self.loop("y", self.any("m", "m", 1)):
            with self.loop("p", "n"):
                self.say(f"f64 own = {self.any('', '', 'AT(d, p) & 4 ? 1 : ')}{call};")
                self.say("result = mix(result, bits(own));")
                self.store("p", "to_byte(own)")
                if self.chance(30):
                    self.say("result = mix(result, errno), errno = 0;")
            self.say("result = mix(result, errno), errno = 0;")

    def chosen_finish(self) -> None:
        """A `switch` after an ordered sum, on a mode or on data."""
        with self.loop("p", "n"):
            self.say("f32 sum = 0;")
            with self.loop("k", "m"):
                self.say(f"sum += (f32)AT({self.source}, p + k) * AT(c, k);")
            is_complete = self.chance(30)
            with self.braces(
                f"switch ({self.any('l', 'AT(d, p)', 'AT(d, 0)', 'p')} & {3 if is_complete else 7})"
            ):
                for label in self.rng.sample(range(4), 4 if is_complete else self.any(2, 3, 4)):
                    work = self.any("", "sum *= 0.5f;", "sum = sum > 3 ? sum : 0;", "sum -= AT(c, p);")
                    self.say(f"case {label}: {work} {self.any('break;', 'break;', 'continue;', ';')}")
                self.say(self.any("", "default: sum = -sum;"))
            self.store("p", "to_byte(sum)")

    def small_terms(self) -> None:
        """A wide sum of terms that have few bits, or nearly so."""
        self.types.update(a=self.any("u8", "i8", "i16"), b=self.any("u8", "u8", "i16", "u16"), d="u8")
        terms = ["(AT(d, i) == 3)", "(AT(a, i) > AT(b, i))", "AT(d, i)", "AT(b, i)", "(AT(a, i) - AT(d, i))"]
        terms += ["AT(a, i) * AT(d, i)", "(AT(b, i) & 7)", "2", "(u8)l", "(i & 3)"]
        self.say(f"{self.any('u64', 'u64', 'u32')} sum = {self.any(0, 'pitch', '-m')}, other = l;")
        self.say(f"{self.index} i = 0;")
        with self.braces(self.any("for (; i < n * 5 + m; i++)", "for (i = n * 5; i > l; i--)")):
            for _ in range(self.any(1, 1, 2, 3)):
                guard = self.any("", "", "if (AT(d, i) & 1) ", "if (AT(d, i) < 9) ")
                self.say(
                    f"{guard}{self.any('sum', 'sum', 'other')} {self.any('+=', '-=')} {self.any(*terms)};"
                )
            self.say(self.usually("", "other ^= sum;", "if (sum == 99) break;", "sum += sum;"))
            if self.chance(25):
                self.say(f"AT(a, i + {self.any(0, 'l')}) = AT(d, i) >> 1;")
        self.say("result = mix(mix(sum, other), i);")

    def picked_loads(self) -> None:
        places = ["i", "i + 1", "i - 2", "i + l", "n - i", "i + pitch"]
        with self.loop("i", "n * 2", self.any(0, 2)):
            test = self.any("AT(d, i) & 1", "AT(c, i) > 1", "i % 3 == 0")
            self.say(
                f"long near = {self.any(*places)}, far = {self.usually(self.any(*places), 0, 'AT(d, i)')};"
            )
            self.say(f"if ({test}) near = {self.any(*places)}, far = {self.any(*places)};")
            self.store("i", self.formula()(f"AT({self.source}, near)", f"AT({self.any(*'bc')}, far)"))

    def linked_rows(self) -> None:
        rows = self.any("for (long y = 1; y < m; y++)", "for (long y = m; y > 0; y--)")
        with self.braces(rows), self.loop("x", "n"):
            pitch, row = self.any("pitch", "pitch", "n"), self.any("(y - 1)", "(y - 1)", "l", "(m - y)")
            self.say(f"{self.types['a']} own = AT(a, y * {pitch} + x), other = AT(a, {row} * {pitch} + x);")
            self.say(f"AT(a, y * {pitch} + x) = {self.formula()('own', 'other')};")
            self.say(self.any("", f"AT(a, {row} * {pitch} + x) = own;"))

    def rounded(self) -> None:
        real = self.make_real()
        name = self.any("floor", "ceil", "trunc", "round", "rint", "nearbyint") + "f" * (real == "f32")
        scale = self.any("1", "-0.25f", "999", "499.5f", "0x1p23f", "0x1p52f")
        with self.loop("i", "n * 2"):
            self.store("i", f"{name}(AT({self.source}, i) * {scale})")

    def write(self, seed: int) -> Nest:
        shapes = [self.channels, self.dense, self.like_channels, self.period] * 2
        shapes += [self.local_channels, self.window, self.stride, self.recurrence]
        shapes += [self.pixels, self.cursor, self.table, self.columns]
        shapes += [self.math_of_byte, self.math_of_byte, self.chosen_finish, self.feedback]
        shapes += [self.small_terms, self.small_terms, self.picked_loads, self.linked_rows, self.rounded]
        shapes[seed % len(shapes)]()
        pointers = [f"{type} *{'restrict ' * self.apart}{name}" for name, type in self.types.items()]
        counts = [f"{self.index} {name}" for name in "nml"]
        pitch = "int" if self.index == "int" else "long"
        parameters = ", ".join([*pointers, *counts, f"{pitch} pitch", "size_t size"])
        types = ", ".join(type.upper() for type in self.types.values())
        return Nest(seed, parameters, f"{{{types}}}, 0, {int(self.apart)}", tuple(self.lines))


def generate(seed: int) -> Nest:
    return SmallWriter(seed).write(seed)


def translation_unit(nests: list[Nest]) -> str:
    return '#include <errno.h>\n#include "small.h"\n' + nest_writer.translation_unit(nests)
