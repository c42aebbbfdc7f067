"""Writes LLVM IR in a structured style. Variables are allocas, which the reader promotes."""

import itertools
from contextlib import contextmanager
from typing import NamedTuple

PREDICATES = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]
CLAMPS = ["smin", "smax", "umin", "umax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"]
CHECKED = ["sadd", "uadd", "ssub", "usub", "smul", "umul"]
REALS = ["float", "double"]

PRELUDE = """\
target datalayout = "e-i64:64-i128:128-n8:16:32:64-S128"
declare void @emit(i64) nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare i8 @data() nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @cold(i64) cold
"""


class Value(NamedTuple):
    type: str
    name: str

    def __str__(self):
        return f"{self.type} {self.name}"

    @property
    def width(self):
        return int(self.type[1:])


def constant(type, number):
    if type in REALS:
        return Value(type, str(float(number)))
    half = 1 << (int(type[1:]) - 1)
    return Value(type, str((number + half) % (2 * half) - half))


class Variable:
    def __init__(self, function, initial):
        self.function, self.type = function, initial.type
        self.slot = Value("ptr", function.fresh("%v"))
        function.allocas.append(f"  {self.slot.name} = alloca {self.type}")
        self.set(initial)

    def get(self):
        return self.function.load(self.type, self.slot)

    def set(self, value):
        self.function.store(value if isinstance(value, Value) else constant(self.type, value), self.slot)


class Loop(NamedTuple):
    top: str
    exit: str


class Function:
    def __init__(self, name, *parameters, fires=True):
        """Each parameter is a type, perhaps with attributes, or a type and how many values it takes."""
        self.allocas, self.lines, self.numbers = [], [], itertools.count()
        self.arguments, declared = [], []
        for letter, parameter in zip("abcd", parameters, strict=False):
            type, count = parameter if isinstance(parameter, tuple) else (parameter, None)
            self.arguments.append(Value(type.split()[0], f"%{letter}"))
            declared.append(f'{type} "values"="{count}" %{letter}' if count else f"{type} %{letter}")
        self.head = f'define void @"{name}"({", ".join(declared)})' + (' "fires"' if fires else "")

    def __str__(self):
        return "\n".join([self.head + " {", *self.allocas, *self.lines, "  ret void", "}"])

    def fresh(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    def say(self, text):
        self.lines.append("  " + text)

    def define(self, type, text):
        result = Value(type, self.fresh("%t"))
        self.say(f"{result.name} = {text}")
        return result

    def label(self, name):
        self.lines.append(name + ":")

    @staticmethod
    def like(model, value):
        return value if isinstance(value, Value) else constant(model.type, value)

    def op(self, opcode, left, right):
        return self.define(left.type, f"{opcode} {left}, {self.like(left, right).name}")

    def compare(self, predicate, left, right):
        return self.define("i1", f"icmp {predicate} {left}, {self.like(left, right).name}")

    def cast(self, opcode, value, type):
        return value if value.type == type else self.define(type, f"{opcode} {value} to {type}")

    def resize(self, value, type, extension="sext"):
        return self.cast("trunc" if value.width > int(type[1:]) else extension, value, type)

    def select(self, condition, true, false):
        model = true if isinstance(true, Value) else false
        return self.define(
            model.type, f"select {condition}, {self.like(model, true)}, {self.like(model, false)}"
        )

    def intrinsic(self, name, left, right):
        return self.define(left.type, f"call {left.type} @llvm.{name}({left}, {self.like(left, right)})")

    def checked(self, name, left, right):
        """The result and the overflow flag."""
        pair = f"{{{left.type}, i1}}"
        both = self.define(pair, f"call {pair} @llvm.{name}.with.overflow({left}, {self.like(left, right)})")
        return self.define(left.type, f"extractvalue {both}, 0"), self.define("i1", f"extractvalue {both}, 1")

    def offset(self, pointer, index, element="i8", flags=""):
        index = self.like(Value("i64", ""), index)
        return self.define("ptr", f"getelementptr {flags} {element}, {pointer}, {index}")

    def load(self, type, pointer):
        return self.define(type, f"load {type}, {pointer}, align 1")

    def store(self, value, pointer):
        self.say(f"store {value}, {pointer}, align 1")

    def emit(self, value, callee="emit"):
        value = self.like(Value("i64", ""), value)
        wide = self.cast("ptrtoint" if value.type == "ptr" else "zext", value, "i64")
        self.say(f"call void @{callee}({wide})")

    @contextmanager
    def noting(self):
        """Yields a stand-in for `emit` that makes no call: a steady loop avoids paths with calls."""
        digest = self.variable(constant("i64", 0))
        yield lambda value: digest.set(
            self.op("add", self.op("mul", digest.get(), 1021), self.op("add", self.resize(value, "i64"), 1))
        )
        self.emit(digest.get())

    def data(self):
        return self.define("i8", "call i8 @data()")

    def index_with(self, value, pointer):
        """Makes `value` an address, on a path that no run takes: only then is it worth folding."""
        with self.when(
            self.compare("eq", self.cast("zext", self.data(), "i16"), self.beyond_any_byte(pointer))
        ):
            self.emit(self.load("i8", self.offset(pointer, value)))

    def beyond_any_byte(self, pointer):
        """A number above 255 that no compiler can know: the arena ends at a page's end."""
        return self.op("and", self.cast("ptrtoint", pointer, "i16"), 0xF00)

    def variable(self, initial):
        return Variable(self, initial)

    def branch(self, condition, true, false):
        self.say(f"br {condition}, label %{true}, label %{false}")

    @contextmanager
    def when(self, condition):
        """Yields a function that starts the `else` part."""
        then, other, join = self.fresh("then"), self.fresh("else"), self.fresh("join")
        self.branch(condition, then, other)
        self.label(then)
        pending = [other]

        def otherwise():
            self.say(f"br label %{join}")
            self.label(pending.pop())

        yield otherwise
        if pending:
            otherwise()
        self.say(f"br label %{join}")
        self.label(join)

    def switch(self, selector, cases, body):
        """Calls `body` for each case in turn, and then with None for the default."""
        labels = {case: self.fresh("case") for case in [*cases, None]}
        join = self.fresh("join")
        table = " ".join(f"{constant(selector.type, case)}, label %{labels[case]}" for case in cases)
        self.say(f"switch {selector}, label %{labels[None]} [{table}]")
        for case, label in labels.items():
            self.label(label)
            body(case)
            self.say(f"br label %{join}")
        self.label(join)

    @contextmanager
    def loop(self):
        """The body must end with `repeat`."""
        loop = Loop(self.fresh("top"), self.fresh("exit"))
        self.say(f"br label %{loop.top}")
        self.label(loop.top)
        yield loop
        self.label(loop.exit)

    def repeat(self, loop, condition=None):
        if condition:
            self.branch(condition, loop.top, loop.exit)
        else:
            self.say(f"br label %{loop.top}")

    def leave_unless(self, loop, condition):
        following = self.fresh("stay")
        self.branch(condition, following, loop.exit)
        self.label(following)

    @contextmanager
    def counted(self, trips, type="i64"):
        """A loop that runs `trips` times, at least once. Yields it and its counter."""
        counter = self.variable(constant(type, 0))
        with self.loop() as loop:
            index = counter.get()
            yield loop, index
            counter.set(self.op("add", index, 1))
            self.repeat(loop, self.compare("ult", counter.get(), trips))
