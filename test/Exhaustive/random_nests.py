"""Nests with random control flow, in shapes that clang would have straightened."""

from builder import constant
from lane_loops import Nest


class RandomNest(Nest):
    def __init__(self, rng, name):
        super().__init__("i8", name, attributes='"gaps"', fires=False)
        self.rng, self.loops, self.counters = rng, [], []
        # Without branches on what differs by lane, a nest can also be jammed, scouted or interchanged.
        self.may_diverge = rng.random() < 0.7
        self.store_kind = self.any("element", "element", "column", "row")
        kept = self.zero()
        with self.each(self.outer) as (self.outer_loop, self.lane):
            self.shared = self.variable(constant("i8", 1))
            self.own = [self.variable(self.cast("trunc", self.lane, "i8")), self.zero()]
            self.statements(0, 1)
            self.inner_loop()
            self.statements(0, 2)
            result = self.op("xor", self.op("add", *(v.get() for v in self.own)), self.shared.get())
            if self.store_kind == "element":
                self.write(result, self.lane)
            if self.store_kind != "column" or rng.random() < 0.5:
                kept.set(self.op("add", self.op("mul", kept.get(), self.any(0, 0, 3)), result))
        self.emit(kept.get())

    def any(self, *choices):
        choice = self.rng.choice(choices)
        return choice() if callable(choice) else choice

    def counter(self):
        return self.any(*self.counters or [self.inner])

    def shared_value(self):
        return self.any(
            self.shared.get,
            lambda: self.read(self.counter()),
            lambda: self.cast("trunc", self.counter(), "i8"),
        )

    def own_value(self):
        start = self.any(self.lane, self.lane, lambda: self.times(self.lane, self.any(2, -1, self.inner)))
        step = self.any(self.counter, self.counter, lambda: self.cast("zext", self.shared_bits(), "i64"))
        return self.any(lambda: self.any(*self.own).get(), lambda: self.read(self.plus(start, step)))

    def shared_bits(self):
        return self.op("and", self.shared_value(), 3)

    def condition(self):
        predicate = self.any("eq", "ne", "ult", "sgt")
        if not self.may_diverge or self.rng.random() < 0.4:
            return self.compare(predicate, self.shared_bits(), self.any(1, 2))
        if self.rng.random() < 0.3:
            return self.compare(predicate, self.lane, self.plus(self.counter(), self.any(0, 2)))
        return self.compare(predicate, self.op("and", self.own_value(), 3), self.any(1, 2))

    def update(self):
        variable = self.any(*self.own)
        term = self.any(self.own_value, self.own_value, self.shared_value)
        variable.set(self.op("add", self.op("mul", variable.get(), 3), term))

    def update_shared(self):
        self.shared.set(self.op("add", self.op("mul", self.shared.get(), 5), self.shared_value()))

    def divide(self):
        divisor = self.any(self.own_value, self.shared_value) if self.may_diverge else self.shared_value()
        with self.when(self.compare("ne", divisor, 0)):
            self.own[1].set(self.op("udiv", self.own[0].get(), divisor))

    def store_one(self):
        if self.store_kind == "element":
            index = self.lane
        elif self.store_kind == "column":
            index = self.plus(self.times(self.counter(), self.outer), self.lane)
        else:
            index = self.plus(self.times(self.lane, 4), self.op("and", self.counter(), 3))
        value = self.own_value()
        if self.rng.random() < 0.5:
            value = self.op("add", self.load("i8", self.at(self.out, index)), value)
        self.write(value, index)

    def choose(self):
        with self.when(self.condition()) as otherwise:
            self.statements(1, 2)
            if self.rng.random() < 0.5:
                otherwise()
                self.statements(1, 2)

    def leave(self):
        if self.loops:
            self.leave_unless(self.loops[-1], self.condition())

    def check(self):
        self.leave_unless(self.outer_loop, self.compare("ult", self.plus(self.lane, self.counter()), 9))

    def inner_loop(self):
        first, count = constant("i64", 0), self.any(self.inner, self.inner, constant("i64", 2))
        if self.rng.random() < 0.2:
            first, count = self.lane, self.plus(self.lane, count)
        elif self.may_diverge and self.rng.random() < 0.3:
            count = self.any(self.lane, lambda: self.op("sub nsw", self.outer, self.lane))
        counter, is_rotated = self.variable(first), self.rng.random() < 0.7
        with self.when(self.compare("slt", first, count)), self.loop() as loop:
            self.loops.append(loop)
            self.counters.append(counter.get())
            if not is_rotated:
                self.leave_unless(loop, self.compare("slt", counter.get(), count))
            self.statements(1, 3)
            counter.set(self.plus(self.counters.pop(), 1))
            self.repeat(self.loops.pop(), is_rotated and self.compare("slt", counter.get(), count))

    def statements(self, least, most):
        kinds = [self.update] * 4 + [self.update_shared, self.store_one, self.store_one, self.leave]
        if len(self.lines) < 120:
            kinds += [self.choose] * 3 + [self.divide] + [self.inner_loop] * (len(self.loops) < 2)
        for _ in range(self.rng.randint(least, most)):
            self.check() if self.rng.random() < 0.02 else self.rng.choice(kinds)()
