#!/usr/bin/env python3
"""Builds a suite of benchmarks with and without Froe, and compares their results and speed.

Exits 1 if a program fails to build or run, or gives a different result.

examples:
  bench/run.py kernels split_ --no-peers
  bench/run.py reported carry_two_pole --keep out
  bench/run.py ecosystems rust nim --keep out --step build
  bench/run.py generated --count 200 --keep out
  bench/run.py generated loop_17 --source
"""

import argparse
import json
import os
import platform
import re
import shlex
import sys
import tempfile
from pathlib import Path

import time_adverse
import time_ecosystems
import time_generated
import time_kernels
import time_libraries
import time_reported
import time_shaders
from generated.loop import source_of
from measure import HERE, Settings, Table, llvm_of, output_if_installed

SUITES = {
    "kernels": time_kernels,
    "nests": time_kernels,
    "scans": time_kernels,
    "small": time_kernels,
    "kinds": time_kernels,
    "assist": time_kernels,
    "generated": time_generated,
    "reported": time_reported,
    "ecosystems": time_ecosystems,
    "libraries": time_libraries,
    "adverse": time_adverse,
    "shaders": time_shaders,
}
FLAGS = "-O3 -ffp-contract=off" + (" -march=x86-64-v3" if platform.machine() == "x86_64" else "")
GENERATED_FLAGS = {"O2": "-O2 -ffp-contract=off", "O3": FLAGS}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("suite", choices=SUITES)
    add(
        "names",
        nargs="*",
        help="only the benchmarks whose name contains one of these\n"
        "generated: only these loops (loop_17 or 17), or the loops that have all these kinds",
    )
    add(
        "--plugin", type=Path, default=HERE.parent / "build/lib/libFroe.so", help="default: the one in build/"
    )
    add("--keep", type=Path, metavar="DIR", help="build in DIR/SUITE/NAME/BUILD, and leave the files there")
    add("--step", choices=["build", "run"], help="with --keep: only build, or only time what was built")
    add("--rounds", type=int, help="how many times each program runs")
    add("--jobs", type=int, default=2, help="builds at a time; generated: also timings at a time")
    add("--flags", help=f"default: {FLAGS}\ngenerated: also {GENERATED_FLAGS['O2']}")
    add("--clang", help="default: the one that the froe-cc beside the plugin runs, or else the newest")
    add("--gcc", default="gcc")
    add("--no-peers", action="store_true", help="for kernels: time only clang, Froe and the expert")
    add("--size", help="for kernels, generated: time this size; a small one shows the entry's cost")
    add("--seed", type=int, default=0, help="generated: the first loop's seed; default: %(default)s")
    add("--count", type=int, default=1000, help="generated: how many loops; default: %(default)s")
    add("--source", action="store_true", help="generated: print the loops as a C file, and build nothing")
    add("--json", type=Path, help="also write the figures here")
    arguments = parser.parse_intermixed_args()
    if arguments.step and not arguments.keep:
        parser.error("--step needs --keep")
    if arguments.source and arguments.suite != "generated":
        parser.error("--source is for the generated suite")
    if arguments.seed < 0 or arguments.count < 1:
        parser.error("--seed must be at least 0, and --count at least 1")
    if not arguments.source and not arguments.plugin.is_file():
        parser.error(f"{arguments.plugin} does not exist; run make, or give --plugin")
    return arguments


def clang_for(plugin: Path) -> str:
    own = output_if_installed([plugin.resolve().parent.parent / "bin/froe-cc", "-print-prog-name=clang"])
    versions = re.findall(r"^\d+", (HERE.parent / "cmake/llvm-versions.txt").read_text(), re.M)
    return own.strip() if own else f"clang-{versions[0]}"


def main() -> int:
    arguments = parse_arguments()
    suite = SUITES[arguments.suite]
    table = Table()
    clang = arguments.clang or clang_for(arguments.plugin)
    if not arguments.source:
        if output_if_installed([clang, "--version"]) is None:
            sys.exit(f"{clang} cannot be run; name a clang with --clang")
        # Where scripts/setup puts a rustc, if the machine's own is built on another LLVM.
        os.environ["PATH"] = f"{HERE.parent}/.tools/rust-{llvm_of(clang)}/bin:{os.environ['PATH']}"
    flags = FLAGS if arguments.flags is None else arguments.flags
    flag_sets = GENERATED_FLAGS if suite is time_generated and arguments.flags is None else {"flags": flags}
    with tempfile.TemporaryDirectory() as scratch:
        settings = Settings(
            suite=arguments.suite,
            names=arguments.names,
            plugin=arguments.plugin.resolve(),
            folder=Path(arguments.keep or scratch).resolve() / arguments.suite,
            clang=clang,
            gcc=arguments.gcc,
            flags=shlex.split(flags),
            flag_sets=flag_sets,
            seeds=range(arguments.seed, arguments.seed + arguments.count),
            peers=not arguments.no_peers and arguments.suite not in ("kinds", "assist"),
            size=arguments.size,
            rounds=arguments.rounds or suite.ROUNDS,
            jobs=arguments.jobs,
            builds=arguments.step != "run",
            runs=arguments.step != "build",
        )
        if arguments.source:
            print(source_of(time_generated.selected_loops(settings)), end="")
            return 0
        if settings.runs:
            print(f"{suite.__doc__}\nFlags: {'; '.join(flag_sets.values())}\n")
        suite.run(settings, table)
    if arguments.json:
        rows = {name: table.details.get(name, {}) | row for name, row in table.rows.items()}
        arguments.json.write_text(json.dumps(rows, indent=1))
    if settings.runs and not table.rows and not table.failed:
        print("nothing was measured: no such benchmark, or no toolchain for it", file=sys.stderr)
        return 1
    return int(table.failed)


if __name__ == "__main__":
    sys.exit(main())
