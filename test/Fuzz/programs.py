"""Compares generated programs in C, C++ and Rust with and without Froe: output, messages and exit status.

Fails if one differs, or if too few of a topic's programs reach its transform.
"""

import argparse
import collections
import dataclasses
import itertools
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from fuzz import BUILDS, run
from languages import LANGUAGES
from toolchains import BuildError, remarks_of, toolchain_for
from topics import TOPICS, generate, translation_unit
from writer import smallest

# Programs in one translation unit.
BATCH = 10 * len(TOPICS)
# In each build, at least this share of a topic's programs must reach its transform.
LEAST_REACH = 0.1
# Seconds after which a program is taken to run for ever.
LIMIT = 20
# With a fixed threshold, glibc unmaps every large block that is freed.
ENVIRONMENT = {"MALLOC_MMAP_THRESHOLD_": "65536", "ASAN_OPTIONS": "detect_leaks=0"}
Outcome = collections.namedtuple("Outcome", ["output", "messages", "status"])


def difference(expected, actual):
    """Words for the first way in which two outcomes differ."""
    if expected.status != actual.status:
        return f"status {actual.status}, not {expected.status}"
    for part in ("output", "messages"):
        lines = [[*getattr(outcome, part).split("\n"), "the end"] for outcome in (expected, actual)]
        for right, wrong in zip(*lines, strict=False):
            if right != wrong:
                return f"{part} '{wrong}', not '{right}'"
    return None


class Bench:
    """A folder in which to build and run programs of one language."""

    def __init__(self, language, options, folder):
        self.language, self.options, self.folder = language, options, Path(folder)
        self.toolchain = toolchain_for(language, options, self.folder)
        self.source = self.folder / f"unit.{language.suffix}"
        self.reached, self.tally = collections.Counter(), collections.Counter()

    def load(self, programs):
        self.source.write_text(translation_unit(programs, self.language))
        # The settings follow from the seed, so that a program can be tried again alone.
        self.toolchain.load(self.source, programs[0].seed // BATCH)

    def outcome(self, build, position):
        try:
            command = [*self.options.emulator.split(), self.folder / build, position]
            done = run(*command, env=ENVIRONMENT, timeout=LIMIT)
        except subprocess.TimeoutExpired:
            return Outcome("", "", "endless")
        return Outcome(done.stdout, done.stderr, done.returncode)

    def check(self, programs):
        """Counts what the programs reach, and returns a suspect build for each that differs."""
        self.load(programs)
        remarks = {build: remarks_of(self.toolchain, build) for build in ["stock", *self.options.builds]}
        suspects = {}
        for position, program in enumerate(programs):
            expected = self.outcome("stock", position)
            self.tally["trials that returned"] += expected.output.count(" returned:")
            self.tally["trials that failed"] += expected.output.count(" failed:")
            if "all trials ran" not in expected.output:
                suspects[program] = self.options.builds[0]
            for build in self.options.builds:
                self.reached[program.topic, build] += reaches(program, remarks[build])
                if self.outcome(build, position) != expected:
                    suspects.setdefault(program, build)
        return suspects

    def verdict(self, program, build):
        """Who is to blame for one program, and why. The unoptimized build, with sanitizers, decides."""
        outcomes = {}
        for step in ["reference", "stock", build]:
            try:
                if not outcomes:
                    self.load([program])
                remarks_of(self.toolchain, step)
            except BuildError as error:
                return {"reference": "invalid", "stock": "wrong without Froe"}.get(
                    step, "wrong with Froe"
                ), error
            outcomes[step] = self.outcome(step, 0)
        reference = outcomes["reference"]
        if "all trials ran" not in reference.output:
            return "invalid", f"status {reference.status}: {reference.messages[-1000:]}"
        if outcomes[build] not in (reference, outcomes["stock"]):
            return "wrong with Froe", f"{build} gives {difference(reference, outcomes[build])}"
        if outcomes["stock"] != reference:
            return "wrong without Froe", difference(reference, outcomes["stock"])
        return None, None

    def investigate(self, program, build):
        """Reports the program if it is at fault alone, and returns whether it is."""
        blame, why = self.verdict(program, build)
        if not blame:
            return False
        self.tally[blame] += 1
        print(f"{self.language.name} seed {program.seed} ({program.topic}) is {blame}: {why}", flush=True)
        if self.options.keep and blame == "wrong with Froe":

            def fails(body):
                return self.verdict(dataclasses.replace(program, body=body), build)[0] == blame

            reduced = dataclasses.replace(program, body=smallest(program.body, fails))
            self.options.keep.mkdir(parents=True, exist_ok=True)
            path = self.options.keep / f"program{program.seed}.{self.language.suffix}"
            path.write_text(translation_unit([reduced], self.language))
            print(f"reduced to {path}", flush=True)
        return True

    def try_batch(self, programs):
        try:
            suspects = self.check(programs)
        except BuildError as error:
            # Halving finds the programs at fault, and still tries the others.
            known = self.tally["wrong with Froe"] + self.tally["invalid"]
            if len(programs) == 1:
                any(self.investigate(programs[0], build) for build in self.options.builds)
            else:
                self.try_batch(programs[: len(programs) // 2])
                self.try_batch(programs[len(programs) // 2 :])
            if self.tally["wrong with Froe"] + self.tally["invalid"] == known:
                self.report_unexplained(programs, error)
            return
        for program, build in suspects.items():
            if not self.investigate(program, build):
                self.report_unexplained(programs, f"seed {program.seed} differs")

    def report_unexplained(self, programs, why):
        print(f"{self.language.name} seeds from {programs[0].seed} fail only together: {why}", flush=True)
        self.tally["wrong with Froe"] += 1


def reaches(program, records):
    return any(program.name in record and re.search(program.remark, record) for record in records)


def try_language(language, options):
    """Prints what happened to one language's programs, and returns whether all is well."""
    programs = [generate(seed, language) for seed in range(options.seed, options.seed + options.count)]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(language, options, folder)
        for _, batch in itertools.groupby(programs, lambda program: program.seed // BATCH):
            bench.try_batch(list(batch))

    print(f"{language.name:16}{'programs':>10}" + "".join(f"{build:>10}" for build in options.builds))
    unreached = []
    for topic, count in collections.Counter(program.topic for program in programs).items():
        reached = [bench.reached[topic, build] for build in options.builds]
        print(f"{topic:16}{count:10}" + "".join(f"{number:10}" for number in reached))
        if min(reached) < LEAST_REACH * count:
            unreached.append(topic)
    if unreached:
        print(f"too few programs in {language.name} reach their transform: {', '.join(unreached)}")
    kinds = ["trials that returned", "trials that failed", "wrong with Froe", "wrong without Froe", "invalid"]
    counts = ", ".join(f"{bench.tally[kind]} {kind}" for kind in kinds)
    print(f"{options.count} programs in {language.name}: {counts}", flush=True)
    return not (unreached or bench.tally["wrong with Froe"] or bench.tally["invalid"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", required=True, type=lambda path: Path(path).resolve())
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=list(LANGUAGES))
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--count", type=int, default=BATCH, help="of programs in each language")
    parser.add_argument("--builds", nargs="+", choices=BUILDS, default=list(BUILDS))
    parser.add_argument("--keep", type=Path, help="reduce failing programs into this folder")
    parser.add_argument("--emulator", default="", help="runs the programs")
    parser.add_argument("flags", nargs="*", help="for clang, after --")
    options = parser.parse_args()
    # Many programs end with abort().
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    return not all([try_language(LANGUAGES[name], options) for name in options.languages])


if __name__ == "__main__":
    sys.exit(main())
