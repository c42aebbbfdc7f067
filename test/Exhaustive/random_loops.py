"""Loops that mix at random what the families try one at a time."""

from contextlib import nullcontext

from builder import CHECKED, CLAMPS, PREDICATES, Function, constant

SMALL = [0, 1, 1, 2, 3, 4, 5, 8, -1, -1, -2, -3]


class RandomLoop:
    def __init__(self, name, rng, type, memory):
        self.rng, self.type, self.memory = rng, type, memory
        parameters = ["ptr", "ptr", (type, 10)] if memory else [type, type, ("ptr", 1)]
        self.f = f = Function(name, *parameters, fires=False)
        self.fixed = [argument for argument in f.arguments if argument.type == type]
        self.fixed.append(f.op("sub", f.op("and", self.fixed[-1], 7), rng.choice([0, 3])))
        # What the current block may use; a nested block forgets its own values when it ends.
        self.values, self.conditions, self.counters = [], [], []
        self.variables = [f.variable(self.invariant()) for _ in range(rng.randint(1, 2))]
        self.cursor = f.variable(f.arguments[0]) if memory else None
        self.element = rng.choice(["i8", "i8", "i16", "i32"])
        self.build()

    def chance(self, percent):
        return self.rng.randrange(100) < percent

    def number(self):
        half = 1 << (int(self.type[1:]) - 1)
        rare = [7, 15, 31, 63, 100, -100, half, half - 1, half // 2, 255, 0xFFFFFFFF]
        return constant(self.type, self.rng.choice(SMALL if self.chance(70) else rare))

    def invariant(self):
        return self.rng.choice(self.fixed) if self.chance(60) else self.number()

    def flags(self):
        return self.rng.choice(["", "", "", "nsw", "nsw", "nuw"])

    def operand(self):
        return self.rng.choice(self.values) if self.chance(30) else self.invariant()

    def address(self):
        f, rng = self.f, self.rng
        base = rng.choice([*f.arguments[:2], *f.arguments[:2], self.cursor.get()])
        kind = rng.choice(["fixed", "fixed", "moving", "moving", "moving", "any", "bounded"])
        if kind != "fixed":
            index = rng.choice(self.counters if kind == "moving" else self.values)
            index = f.op("and", index, 7) if kind == "bounded" else index
            index = f.resize(index, "i64", "sext" if kind == "moving" else rng.choice(["sext", "zext"]))
            base = f.offset(base, index, self.element, rng.choice(["", "inbounds"]))
        return f.offset(base, rng.choice([0, 0, 0, 1, 1, 2, -1, -2]), rng.choice([self.element] * 4 + ["i8"]))

    def access_type(self):
        return self.element if self.chance(80) else "i8"

    def value(self):
        f, rng = self.f, self.rng
        x = rng.choice(self.values[-3:] if self.chance(50) else self.values)
        kinds = (
            ["plain"] * 3 + ["add"] * 4 + ["scale", "clamp", "clamp", "select", "select", "divide", "mask"]
        )
        kinds += ["shift", "cast", "cast", "bits", "checked", "abs", "flag", "freeze", "data", "variable"]
        match rng.choice(kinds + ["load"] * 24 * self.memory):
            case "add":
                x = f.op(f"{rng.choice(['add', 'add', 'sub'])} {self.flags()}", x, self.operand())
            case "scale":
                opcode, factor = rng.choice([("mul", self.invariant()), ("shl", rng.randint(1, 3))])
                x = f.op(f"{opcode} {self.flags()}", x, factor)
            case "clamp":
                x = f.intrinsic(rng.choice(CLAMPS), x, self.operand())
            case "select":
                x = f.select(self.condition(), *rng.sample([x, self.operand()], 2))
            case "divide":
                divisor = rng.choice([*self.fixed, constant(self.type, 13), constant(self.type, 64)])
                x = f.op(rng.choice(["urem", "urem", "srem", "udiv", "sdiv"]), x, divisor)
            case "mask":
                x = f.op("and", x, rng.choice([*self.fixed, 1, 15, 63, 0x3C, -2, 0xFFFFFFFF]))
            case "shift":
                scaled = f.op("add", f.op("shl", x, 2), self.invariant()) if self.chance(60) else x
                x = f.op(rng.choice(["lshr", "ashr"]), scaled, rng.randint(1, 2))
            case "cast":
                x = self.round_trip(x)
            case "bits":
                x = f.op(rng.choice(["or", "xor", "or disjoint", "and"]), x, self.operand())
            case "checked":
                x, overflowed = f.checked(rng.choice(CHECKED), x, self.operand())
                self.conditions.append(overflowed)
            case "abs":
                x = f.intrinsic("abs", x, constant("i1", rng.randrange(2)))
            case "flag":
                x = f.op("add", x, f.cast(rng.choice(["zext", "sext"]), self.condition(), self.type))
            case "freeze":
                x = f.define(x.type, f"freeze {x}")
            case "data":
                x = f.resize(f.data(), self.type)
            case "variable":
                x = rng.choice(self.variables).get()
            case "load":
                x = f.resize(
                    f.load(self.access_type(), self.address()), self.type, rng.choice(["sext", "zext"])
                )
                x = f.op(rng.choice(["add", "xor"]), x, self.values[-1]) if self.chance(30) else x
        self.values.append(x)
        return x

    def round_trip(self, x):
        f, rng = self.f, self.rng
        other = rng.choice([type for type in ["i5", "i8", "i16", "i32", "i64"] if type != self.type])
        x = f.resize(x, other, rng.choice(["sext", "zext", "zext nneg"]))
        x = f.op(f"add {self.flags()}", x, rng.choice([0, 1, -3, f.resize(self.invariant(), other)]))
        self.conditions.append(f.compare(rng.choice(PREDICATES), x, f.resize(self.operand(), other, "zext")))
        if x.width > int(self.type[1:]):
            return f.cast(f"trunc {self.flags()}", x, self.type)
        return f.cast(rng.choice(["sext", "zext"]), x, self.type)

    def condition(self):
        f, rng = self.f, self.rng
        match rng.choice(["compare"] * 7 + ["again"] * 2 + ["logic", "logic", "tag", "fixed", "data", "not"]):
            case "again" if self.conditions:
                return rng.choice(self.conditions)
            case "logic":
                left, right = self.condition(), self.condition()
                match rng.randrange(3):
                    case 0:
                        result = f.op(rng.choice(["and", "or", "xor"]), left, right)
                    case 1:
                        result = f.select(left, right, 0)
                    case _:
                        result = f.select(left, 1, right)
            case "tag":
                bits = f.op(rng.choice(["and", "or", "xor"]), rng.choice(self.values), self.operand())
                bits = f.op(
                    "and", bits if self.chance(50) else rng.choice(self.values), rng.choice([1, 1, 3, -128])
                )
                result = f.compare(rng.choice(["eq", "ne"]), bits, rng.choice([0, 0, 1]))
            case "fixed":
                result = f.compare(rng.choice(PREDICATES), rng.choice(self.fixed), self.invariant())
            case "data" if not self.memory:
                result = f.compare("ult", f.data(), rng.choice([20, 128, 235]))
            case "not":
                result = f.op("xor", self.condition(), 1)
            case _ if self.memory and self.chance(15):
                result = f.compare(rng.choice(PREDICATES[:6]), self.cursor.get(), self.address())
            case _:
                result = f.compare(rng.choice(PREDICATES), self.value(), self.operand())
        self.conditions.append(result)
        return result

    def block(self, loop, depth, most):
        known = len(self.values), len(self.conditions)
        for _ in range(self.rng.randint(1, most)):
            self.statement(loop, depth)
        del self.values[known[0] :], self.conditions[known[1] :]

    def statement(self, loop, depth):
        f, rng = self.f, self.rng
        kinds = (
            ["store"] * 8 + ["update"] * 2 + ["advance"]
            if self.memory
            else ["emit", "emit", "index", "index"]
        )
        kinds += ["assign"] * 3 + ["leave"] + (["if"] * 3 + ["slow", "switch", "inner"] if depth < 2 else [])
        match rng.choice(kinds):
            case "emit":
                (f.emit if self.chance(15) else self.note)(self.value())
            case "index":
                self.note(self.value())
                f.index_with(self.values[-1], f.arguments[2])
            case "store":
                f.store(f.resize(self.value(), self.access_type()), self.address())
            case "update":
                place, type = self.address(), self.access_type()
                old = f.load(type, place)
                self.values.append(f.resize(old, self.type, "zext"))
                f.store(f.op("add", old, f.resize(self.operand(), type)), place)
            case "advance":
                self.cursor.set(f.offset(self.cursor.get(), rng.choice([1, 1, -1, 2]), self.element))
            case "assign":
                variable = rng.choice(self.variables)
                self.values.append(variable.get())
                if self.chance(60):
                    self.values.append(f.op(f"add {self.flags()}", self.values[-1], self.invariant()))
                variable.set(self.value())
            case "leave":
                f.leave_unless(loop, self.condition())
            case "if":
                with f.when(self.condition()) as otherwise:
                    self.block(loop, depth + 1, 2)
                    if self.chance(50):
                        otherwise()
                        self.block(loop, depth + 1, 2)
            case "slow":
                with f.when(self.condition()):
                    f.emit(rng.choice(self.values), "cold")
                    self.block(loop, 2, 1)
            case "switch":
                f.switch(self.value(), rng.sample([0, 1, 2, 5, -1], 2), lambda case: self.block(loop, 2, 1))
            case "inner":
                known = len(self.values), len(self.counters)
                with f.counted(rng.choice([2, 3, f.op("and", self.fixed[0], 3)]), self.type) as (_, tap):
                    self.counters.append(f.op(rng.choice(["add", "sub"]), self.counters[0], tap))
                    self.values += [tap, self.counters[-1]]
                    self.block(loop, depth + 1, 2)
                del self.values[known[0] :], self.counters[known[1] :]

    def build(self):
        f, rng = self.f, self.rng
        first = constant(self.type, 0) if self.memory else rng.choice([self.fixed[0], self.invariant()])
        step = rng.choice([1, 1, 1, -1, 2] if self.memory else [1, 1, -1, 2, -3, self.invariant()])
        counter, trips = f.variable(first), f.variable(constant("i32", 0))
        with f.loop() as loop:
            i = counter.get()
            self.counters.append(i)
            self.values += [*(variable.get() for variable in self.variables), i, i]
            with nullcontext() if self.memory else f.noting() as self.note:
                for _ in range(rng.randint(1, 4)):
                    self.statement(loop, 0)
            counter.set(f.op("add nsw" if self.memory else f"add {self.flags()}", i, step))
            trips.set(f.op("add", trips.get(), 1))
            if self.memory:
                f.repeat(loop, f.compare("slt", trips.get(), f.resize(self.fixed[0], "i32")))
            elif self.chance(40):
                f.repeat(loop, f.compare("ult", trips.get(), 12))
            else:
                self.values.append(counter.get())
                f.repeat(loop, self.condition())
        for variable in [counter, *self.variables, *[self.cursor] * self.memory]:
            f.emit(variable.get())
