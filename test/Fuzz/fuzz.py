"""Compiles generated kernels with Froe, compares them with -O0, and reduces any that differ."""

import argparse
import collections
import dataclasses
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from kernels import generate, translation_unit
from writer import smallest

INPUTS = Path(__file__).parent / "Inputs"
BATCH = 10
FORCED = ["-froe-force", "-froe-min-trips=2"]
BUILDS = {"plain": [], "forced": FORCED, "verified": [*FORCED, "-froe-verify"]}
UNDEFINED = "signed-integer-overflow,integer-divide-by-zero,shift,float-cast-overflow"
SCREEN = ["-O0", "-DSCREEN", f"-fsanitize={UNDEFINED}", f"-fsanitize-trap={UNDEFINED}"]


def run(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, errors="replace", **options)


@dataclasses.dataclass
class Result:
    problems: list[str]
    defined_inputs: list[int] = dataclasses.field(default_factory=list)
    removed: collections.Counter = dataclasses.field(default_factory=collections.Counter)


class Bench:
    """A folder in which to build and run kernels."""

    def __init__(self, options, folder):
        self.options, self.folder = options, Path(folder)
        self.clang = ["clang", "-w", "-I", INPUTS, "-fexceptions", "-ffp-contract=off", *options.flags]
        self.drivers = {}

    def driver(self, builds):
        key = "-".join(builds)
        if key not in self.drivers:
            self.drivers[key] = self.folder / f"driver-{key}.o"
            listed = "-DBUILDS(X)=" + " ".join(f"X({build})" for build in builds)
            done = run(*self.clang, "-O1", listed, "-c", INPUTS / "driver.c", "-o", self.drivers[key])
            if done.returncode:
                sys.exit(done.stderr)
        return self.drivers[key]

    def flags_for(self, build, batch):
        level = ["-O2", "-O3"][batch // 2 % 2]
        if build == "reference":
            return SCREEN
        if build == "stock":
            return [level]
        flags = [
            level,
            "-fverify-intermediate-code",
            f"-fpass-plugin={self.options.plugin}",
            f"-fplugin={self.options.plugin}",
        ]
        flags += [f"-fplugin={self.options.plugin}", *(f"-mllvm={option}" for option in BUILDS[build])]
        return [
            *flags,
            "-foptimization-record-passes=froe",
            f"-foptimization-record-file={self.folder / build}.yaml",
        ]

    def check(self, kernels, builds):
        # The settings follow from the seed, so that a kernel can be tried again alone.
        batch = kernels[0].seed // BATCH
        strict = batch % 2
        source = self.folder / "kernels.c"
        source.write_text(translation_unit(kernels, strict))
        result, objects = Result([]), [self.driver(builds)]
        for build in ["reference", *builds]:
            objects.append(self.folder / f"{build}.o")
            flags = [*self.flags_for(build, batch), "-fstrict-aliasing" if strict else "-fno-strict-aliasing"]
            done = run(*self.clang, *flags, f"-DBUILD={build}", "-c", source, "-o", objects[-1])
            if done.returncode:
                return Result([f"{build} does not compile: {done.stderr[:2000]}"])
            if build in BUILDS:
                result.removed.update((build, kind) for kind in kinds_in(self.folder / f"{build}.yaml"))

        program = self.folder / "program"
        done = run(*self.clang, "-fuse-ld=lld", *objects, "-o", program)
        if done.returncode:
            sys.exit(done.stderr)
        done = run(*self.options.emulator.split(), program)
        result.problems = re.findall(r"^wrong .*", done.stdout, re.M)
        result.defined_inputs = [int(count) for count in re.findall(r"^right \w+ (\d+)", done.stdout, re.M)]
        if len(result.problems) + len(result.defined_inputs) != len(kernels):
            result.problems.append(f"the driver stopped: {done.stderr}")
        return result


def changes_in(records):
    return re.findall(r"^--- !Passed.*?^\.\.\.", records.read_text(), re.M | re.S)


def kinds_in(records):
    """For each function, the kinds of remark that it got and the kinds of thing that it lost."""
    found = set()
    for record in changes_in(records):
        function = re.search(r"^Function: +(\S+)", record, re.M)[1]
        found.update(
            (function, kind) for kind in re.findall(r"^(?:Name|  - Removed): +'?([\w ]+)", record, re.M)
        )
    return [kind for _, kind in found]


def reduce(bench, kernel, build):
    def fails(body):
        problems = bench.check([dataclasses.replace(kernel, body=body)], [build]).problems
        return problems and not problems[0].startswith("reference")

    return dataclasses.replace(kernel, body=smallest(kernel.body, fails))


def investigate(bench, kernel):
    """Reports the kernel if it is at fault, and returns who is to blame."""
    build = next((build for build in bench.options.builds if bench.check([kernel], [build]).problems), None)
    if not build:
        return None
    culprit = "clang alone" if bench.check([kernel], ["stock"]).problems else "Froe"
    if bench.options.keep:
        kernel = reduce(bench, kernel, build)
    problem = bench.check([kernel], [build]).problems[0]
    print(f"seed {kernel.seed} fails with {culprit}: {problem}", flush=True)
    if bench.options.keep:
        bench.options.keep.mkdir(parents=True, exist_ok=True)
        path = bench.options.keep / f"{kernel.name}.c"
        path.write_text((bench.folder / "kernels.c").read_text())
        print(f"reduced to {path}", flush=True)
    return culprit


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", required=True, type=Path)
    parser.add_argument("--seed", type=int, default=0, help=f"of the first kernel; a multiple of {BATCH}")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--builds", nargs="+", choices=BUILDS, default=list(BUILDS))
    parser.add_argument("--keep", type=Path, help="reduce failing kernels into this folder")
    parser.add_argument("--emulator", default="", help="runs the programs")
    parser.add_argument("flags", nargs="*", help="for clang, after --")
    return parser.parse_args()


def main():
    options = parse_options()
    end = options.seed + options.count
    removed, defined_inputs, culprits = collections.Counter(), [], collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, folder)
        for first in range(options.seed, end, BATCH):
            kernels = [generate(seed) for seed in range(first, min(first + BATCH, end))]
            result = bench.check(kernels, options.builds)
            removed += result.removed
            defined_inputs += result.defined_inputs
            if result.problems:
                named = [k for k in kernels if any(p.startswith(f"wrong {k.name} ") for p in result.problems)]
                blamed = [culprit for k in named or kernels if (culprit := investigate(bench, k))]
                if not blamed:
                    print(f"seeds from {first} fail only together: {result.problems[0]}")
                culprits.update(blamed or ["Froe"])

    print(f"{'kernels with':16}" + "".join(f"{build:>10}" for build in options.builds))
    for kind in sorted({kind for _, kind in removed}):
        print(f"{kind:16}" + "".join(f"{removed[build, kind]:10}" for build in options.builds))
    print(
        f"{options.count} kernels, {sum(defined_inputs)} defined inputs, "
        f"{culprits['Froe']} wrong with Froe, {culprits['clang alone']} wrong without it"
    )
    return bool(culprits["Froe"])


if __name__ == "__main__":
    sys.exit(main())
