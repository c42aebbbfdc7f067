"""Runs random compute shaders before and after Froe: random_shaders.py FOLDER FIRST_SEED COUNT

Odd seeds get a random order of passes. Every variable is written before it is read, every index is in
range and each lane has its own part of the output, so a shader has exactly one right result.
"""

import random
import subprocess
import sys
from pathlib import Path

PASSES = ["by-value", "promote", "hoist", "forward", "dead-stores", "dead-code"]
PRELUDE = """#version 450
layout(local_size_x = 4) in;
struct State { uvec4 a; uint b[4]; uint c; };
struct Lane { uvec4 a; uint b[12]; };
layout(std140, binding = 0) uniform Settings { uvec4 k[4]; uvec4 m; } settings;
layout(std430, binding = 1) readonly buffer Source { uint v[]; } source;
layout(std430, binding = 2) buffer Target { Lane lanes[4]; } target;
layout(std430, binding = 3) buffer Alias { Lane lanes[4]; } alias;
layout(push_constant) uniform Pushed { uvec4 p; } pushed;
#define LANE gl_LocalInvocationID.x
uint total = 7u;
uvec4 history = uvec4(1u, 2u, 3u, 4u);
"""
LOCALS = """
uint x = LANE, y = settings.m.y, list[4] = uint[](3u, LANE, 5u, 8u);
uvec4 v = pushed.p;
State s = State(settings.k[1], uint[](1u, 2u, LANE, 4u), 9u);
"""
DIGEST = "x + 3u * y + 5u * v.x + 7u * v.w + list[1] + 11u * s.a.y + 13u * s.b[2] + s.c"


class Body:
    """Writes one function. Each prefers a few places, so that accesses meet often."""

    def __init__(self, rng, callees, is_main):
        self.rng, self.callees, self.is_main = rng, callees, is_main
        self.dynamic = rng.choice([0, 0.1, 0.3])
        self.counters = []
        self.scalars = ["x", "y", "total"] + ([] if is_main else ["both", "written"])
        self.favourite_places, self.favourite_constants = [], []
        self.favourite_places = [self.place() for _ in range(4)]
        self.favourite_constants = [self.constant() for _ in range(3)]

    def index(self):
        if self.rng.random() < self.dynamic:
            return f"({self.rng.choice(['x', 'y', 'LANE', 'LANE + 1u', *self.counters])}) & 3u"
        return str(self.rng.randrange(4))

    def vector_place(self):
        return self.rng.choice(["v", "s.a", "history", "target.lanes[LANE].a", "alias.lanes[LANE].a"])

    def place(self):
        if self.favourite_places and self.rng.random() < 0.4:
            return self.rng.choice(self.favourite_places)
        array = self.rng.choice(["list", "s.b", "target.lanes[LANE].b", "alias.lanes[LANE].b"])
        component = f"{self.vector_place()}.{self.rng.choice('xyzw')}"
        return self.rng.choice([*self.scalars, "s.c", component, component, f"{array}[{self.index()}]"])

    def constant(self):
        if self.favourite_constants and self.rng.random() < 0.6:
            return self.rng.choice(self.favourite_constants)
        part = self.rng.choice("xyzw")
        options = [f"settings.k[{self.index()}].{part}", f"pushed.p.{part}", f"source.v[{self.index()}]"]
        return self.rng.choice([*options, f"source.v[LANE + settings.m.{part}]"])

    def scalar(self, depth=2):
        roll = self.rng.random()
        if depth and roll < 0.55:
            return f"({self.scalar(depth - 1)} {self.rng.choice('++^-*')} {self.scalar(depth - 1)})"
        if depth and roll < 0.6:
            return f"({self.condition(0)} ? {self.scalar(0)} : {self.scalar(0)})"
        others = ["LANE", f"{self.rng.randrange(1, 99)}u", *self.counters]
        others += [] if self.is_main else ["read", "copy.c", "copy.a.z"]
        return self.rng.choice([self.place(), self.place(), self.constant(), self.rng.choice(others)])

    def vector(self):
        built = f"uvec4({self.vector_place()}.wx, {self.scalar(0)}, {self.scalar(0)})"
        return self.rng.choice([self.vector_place(), f"settings.k[{self.index()}]", "pushed.p", built])

    def condition(self, depth=1):
        return f"(({self.scalar(depth)} + LANE) & {self.rng.choice([1, 2, 6])}u) == 0u"

    def block(self, depth):
        return "{\n" + "\n".join(self.statement(depth) for _ in range(self.rng.randint(1, 3))) + "\n}"

    def loop(self, depth):
        counter = f"i{len(self.counters)}"
        trips = self.rng.choice(["3u", "LANE", "(pushed.p.y & 3u)", "0u"])
        self.counters.append(counter)
        body = self.block(depth - 1)
        self.counters.pop()
        if self.rng.random() < 0.3:
            return f"{{ uint {counter} = 0u; do {body} while (++{counter} < {trips}); }}"
        return f"for (uint {counter} = 0u; {counter} < {trips}; {counter}++) {body}"

    def control(self, depth):
        roll = self.rng.random()
        if roll < 0.2:
            return f"if ({self.condition()}) {self.block(depth - 1)}"
        if roll < 0.55:
            return f"if ({self.condition()}) {self.block(depth - 1)} else {self.block(depth - 1)}"
        if roll < 0.9:
            return self.loop(depth)
        first, second, other = (self.block(depth - 1) for _ in range(3))
        cases = f"case 0u: {first} case 1u: case 2u: {second} break; default: {other}"
        return f"switch ({self.scalar(1)} & 3u) {{ {cases} }}"

    def statement(self, depth):
        roll = self.rng.random()
        if depth and roll < 0.4:
            return self.control(depth)
        if self.counters and roll < 0.47:
            return f"if ({self.condition()}) {self.rng.choice(['break', 'continue'])};"
        roll = self.rng.random()
        if roll < 0.03 and not self.is_main:
            return f"if ({self.condition()}) return {self.scalar()};"
        if roll < 0.12 and self.callees:
            arguments = f"{self.scalar(1)}, s, {self.place()}, {self.place()}"
            return f"y ^= {self.rng.choice(self.callees)}({arguments});"
        if roll < 0.25:
            return f"{self.vector_place()} = {self.vector()} + {self.vector()};"
        if roll < 0.3:
            return self.rng.choice(["list = s.b;", "s.b = list;", f"s = State({self.vector()}, list, x);"])
        return f"{self.place()} {self.rng.choice(['=', '=', '+=', '^='])} {self.scalar()};"

    def text(self, count):
        return LOCALS + "\n".join(self.statement(3 if self.is_main else 1) for _ in range(count))


def shader(rng):
    text, callees = PRELUDE, []
    for name in ["first", "second"][: rng.randrange(3)]:
        text += f"uint {name}(uint read, State copy, inout uint both, out uint written) {{\nwritten = 1u;"
        text += f"{Body(rng, callees, False).text(3)}\nreturn {DIGEST};\n}}\n"
        callees = [*callees, name]
    text += f"void main() {{{Body(rng, callees, True).text(7)}\n"
    return text + f"target.lanes[LANE].b[11] = {DIGEST} + total + 17u * history.z;\n}}\n"


def main():
    folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    runner = folder / "run_shaders"
    subprocess.run(["clang", Path(__file__).with_name("run_shaders.c"), "-lvulkan", "-o", runner], check=True)

    seeds, modules = range(first, first + count), []
    for seed in seeds:
        rng = random.Random(seed)
        source, before, after = (folder / f"{seed}.{end}" for end in ["comp", "spv", "after.spv"])
        source.write_text(shader(rng))
        target = ["--target-env", rng.choice(["vulkan1.0", "vulkan1.2"])]
        subprocess.run(["glslangValidator", "--quiet", "-V", *target, source, "-o", before], check=True)
        passes = [f"--passes={','.join(rng.choices(PASSES, k=6))}"] if seed % 2 else []
        done = subprocess.run(["froe", "opt", before, "-o", after, *passes], capture_output=True, text=True)
        if done.returncode or done.stderr:
            sys.exit(f"seed {seed}: {done.stderr}")
        if not passes and after.stat().st_size >= before.stat().st_size:
            sys.exit(f"seed {seed}: the module did not shrink")
        modules += [before, after]

    results = subprocess.check_output([runner, *modules], text=True).splitlines()
    for seed, expected, actual in zip(seeds, results[::2], results[1::2], strict=True):
        if expected != actual or expected == "result:.":
            sys.exit(f"seed {seed}:\nbefore {expected}\nafter  {actual}")
    print(f"{count} shaders agree")


main()
