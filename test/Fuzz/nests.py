"""Compiles generated nests with Froe, and compares them bit for bit with the stock compiler's.

A failure prints its source and the flags. `--seed SEED --count 1` tries that nest again.
"""

import argparse
import collections
import dataclasses
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType

import nest_writer
from fuzz import BUILDS, INPUTS, SCREEN, changes_in, run
from writer import smallest

BATCH = 10


@dataclasses.dataclass
class Family:
    """A kind of generated function. Inputs/NOUN_driver.c runs it."""

    noun: str
    writer: ModuleType
    # What Froe says of those that reach their transform.
    remark: str
    description: str
    # Phrases of remarks, each of which `--reach-all` wants to see.
    kinds: tuple[str, ...] = ()


def is_strict(seed):
    return seed // BATCH % 3 != 2


def settings_for(seed, options):
    """They follow from the seed, so that a nest can be tried again alone."""
    batch = seed // BATCH
    flags = ["-O3" if batch % 5 == 4 else "-O2", f"-ffp-contract={['off', 'on'][batch // 2 % 2]}"]
    flags += ["-fstrict-aliasing" if is_strict(seed) else "-fno-strict-aliasing"]
    if batch % 2 and not options.emulator and " avx2 " in Path("/proc/cpuinfo").read_text():
        flags += ["-march=x86-64-v3"]
    return [*flags, *options.flags]


class Bench:
    """A folder in which to build and run nests."""

    def __init__(self, family, options, folder):
        self.family, self.options, self.folder = family, options, Path(folder)
        self.clang = ["clang", "-w", "-fno-crash-diagnostics", "-I", INPUTS]

    def driver(self, builds, strict):
        path = self.folder / f"driver-{'-'.join(builds)}-{strict}.o"
        if not path.exists():
            listed = "-DBUILDS(X)=" + " ".join(f"X({build})" for build in builds)
            flags = ["-O2", *self.options.flags, listed, f"-DSTRICT={int(strict)}"]
            done = run(*self.clang, *flags, "-c", INPUTS / f"{self.family.noun}_driver.c", "-o", path)
            if done.returncode:
                sys.exit(done.stderr)
        return path

    def flags_for(self, build):
        if build not in BUILDS:
            return SCREEN if build == "screen" else []
        flags = [f"-fpass-plugin={self.options.plugin}", f"-fplugin={self.options.plugin}"]
        flags += ["-fverify-intermediate-code", *(f"-mllvm={option}" for option in BUILDS[build])]
        flags += [
            "-foptimization-record-passes=froe",
            f"-foptimization-record-file={self.folder}/{build}.yaml",
        ]
        return [*flags, *self.options.spoil]

    def check(self, nests, builds):
        """Returns the problems, and a tally of the inputs and of each build's nests with the remark."""
        source, program, tally = self.folder / "nests.c", self.folder / "program", collections.Counter()
        source.write_text(self.family.writer.translation_unit(nests))
        objects = [self.driver(builds, is_strict(nests[0].seed))]
        for build in ["screen", "stock", *builds]:
            objects.append(self.folder / f"{build}.o")
            flags = [*settings_for(nests[0].seed, self.options), *self.flags_for(build), f"-DBUILD={build}"]
            try:
                done = run(*self.clang, *flags, "-c", source, "-o", objects[-1], timeout=120)
            except subprocess.TimeoutExpired:
                return [f"{build} does not compile in two minutes"], tally
            if done.returncode:
                return [f"{build} does not compile: {done.stderr[:3000]}"], tally
            if build in BUILDS:
                records = [
                    text for text in changes_in(self.folder / f"{build}.yaml") if self.family.remark in text
                ]
                tally[build] = len({re.search(r"^Function: +(\S+)", text, re.M)[1] for text in records})
                tally.update(kind for kind in self.family.kinds for text in records if kind in text)

        done = run(*self.clang, *self.options.flags, "-fuse-ld=lld", *objects, "-lm", "-o", program)
        if done.returncode:
            return [f"the builds do not link: {done.stderr[:3000]}"], tally
        done = run(*self.options.emulator.split(), program, self.options.trials)
        problems = re.findall(r"^wrong .*", done.stdout, re.M)
        right = re.findall(r"^right \w+ (\d+) (\d+)", done.stdout, re.M)
        for compared, disputed in right:
            tally.update(compared=int(compared), disputed=int(disputed), untried=compared == "0")
        if len(problems) + len(right) != len(nests):
            problems.append(f"the driver stopped: {done.stderr}")
        return problems, tally


def investigate(bench, nest):
    """Reports the nest if it fails alone, and returns whether it does."""
    build = next((build for build in bench.options.builds if bench.check([nest], [build])[0]), None)
    if not build:
        return False

    def fails(body):
        problems, _ = bench.check([dataclasses.replace(nest, body=body)], [build])
        return problems and not problems[0].startswith("screen")

    if bench.options.keep:
        nest = dataclasses.replace(nest, body=smallest(nest.body, fails))
    flags = [*settings_for(nest.seed, bench.options), *(f"-mllvm={option}" for option in BUILDS[build])]
    problem = bench.check([nest], [build])[0][0]
    report = f"seed {nest.seed} fails: {problem}\nflags: {' '.join(flags)}"
    print(f"{report}\n{nest}", flush=True)
    if bench.options.keep:
        bench.options.keep.mkdir(parents=True, exist_ok=True)
        path = bench.options.keep / f"{nest.name}.c"
        path.write_text(re.sub("(?m)^", "// ", report) + "\n" + bench.family.writer.translation_unit([nest]))
        print(f"reduced to {path}", flush=True)
    return True


def parse_options(family):
    parser = argparse.ArgumentParser(description=family.description)
    add = parser.add_argument
    add("--plugin", required=True, type=Path)
    add("--seed", type=int, default=0, help=f"of the first {family.noun}")
    add("--count", type=int, default=100)
    add("--trials", type=int, default=160, help=f"inputs for each {family.noun}")
    add("--builds", nargs="+", choices=BUILDS, default=list(BUILDS))
    add("--min-together", type=int, default=0, help="percentage that must get lanes under -froe-force")
    add("--reach-all", action="store_true", help="fail if some kind of remark is never made")
    add("--source", action="store_true", help="print them as a C file, and build nothing")
    add("--keep", type=Path, help="reduce those that fail into this folder")
    add("--emulator", default="", help="runs the programs")
    add("--spoil", action="append", default=[], help="test the test: a flag for the builds with Froe alone")
    add("flags", nargs="*", help="for clang, after --")
    return parser.parse_args()


def main(family):
    options, plural = parse_options(family), f"{family.noun}s"
    batches = collections.defaultdict(list)
    for seed in range(options.seed, options.seed + options.count):
        batches[seed // BATCH].append(family.writer.generate(seed))
    if options.source:
        print(family.writer.translation_unit([nest for nests in batches.values() for nest in nests]), end="")
        return False

    total, wrong = collections.Counter(), 0
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(family, options, folder)
        for nests in batches.values():
            problems, tally = bench.check(nests, options.builds)
            total += tally
            if problems:
                named = [n for n in nests if any(text.startswith(f"wrong {n.name} ") for text in problems)]
                alone = sum(investigate(bench, nest) for nest in named or nests)
                if not alone:
                    print(f"seeds from {nests[0].seed} fail only together: {problems[0]}")
                wrong += alone or 1

    print(
        f"{plural} with {family.remark}: " + ", ".join(f"{total[build]} {build}" for build in options.builds)
    )
    too_few = total["forced"] * 100 < options.count * options.min_together
    if too_few:
        print(f"under {options.min_together}% of the {plural} reach the transform")
    for kind in family.kinds:
        print(f"{total[kind]} remarks say '{kind}'")
        too_few |= options.reach_all and not total[kind]
    print(
        f"{options.count} {plural}, {total['compared']} inputs, {wrong} wrong with Froe; "
        f"{total['untried']} {plural} had no defined input, "
        f"and on {total['disputed']} inputs the stock build differs from -O0"
    )
    return bool(wrong or too_few)


if __name__ == "__main__":
    sys.exit(main(Family("nest", nest_writer, "iterations together", __doc__)))
