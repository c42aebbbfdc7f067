"""What checks cost: a loop's time with them over its time without them and without Froe.

`checked` is without Froe and `froe` is with it, so lower is better. `speed-up` is one over the other.
For Ruby and mypyc, "unchecked" is the same loop on unboxed values.
"""

import re
import shlex
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import (
    HERE,
    Command,
    Failure,
    Program,
    Settings,
    Table,
    has_header,
    has_rustc,
    output_if_installed,
    ratio,
    run_in_turn,
)

ROUNDS = 7
SOURCES = HERE / "ecosystems"
# Rewrites by an expert, which have no checks to remove.
EXPERT_VERSIONS = {"knapsack_split", "blur_raw"}


class Missing(Exception):
    """A toolchain is not installed."""


@dataclass
class Build:
    settings: Settings
    folder: Path
    checked: bool
    with_froe: bool

    @property
    def flags(self) -> list[str]:
        return self.settings.clang_flags(self.with_froe)

    def copy_of(self, name: str) -> list[Command]:
        """For tools that build beside their sources, and would keep a stale result."""
        return [["find", ".", "-mindepth", "1", "-delete"], ["cp", "-r", f"{SOURCES / name}/.", "."]]


def python_extension(tool: list[str], sources: str, script: str, needs: str, build: Build) -> Program:
    # Debian's packages are only for Debian's interpreter.
    for python in (sys.executable, "/usr/bin/python3", str(HERE.parent / ".tools/mypyc/bin/python")):
        if output_if_installed([python, "-c", needs]) is not None:
            # CFLAGS would replace Python's own flags, which change what C means.
            compiler = [f"CC={build.settings.clang}", f"CPPFLAGS={shlex.join(build.flags)}"]
            compile_module = ["env", *compiler, python, "-m", *tool]
            return Program(build.folder, [*build.copy_of(sources), compile_module], [python, script])
    raise Missing(f"a Python that can run `{needs}`")


def ruby(build: Build) -> Program:
    if not shutil.which("ruby"):
        raise Missing("ruby")
    make = ["make", f"CC={build.settings.clang}", f"ARCH_FLAG={shlex.join(build.flags)}"]
    return Program(
        build.folder, [*build.copy_of("ruby"), ["ruby", "extconf.rb"], make], ["ruby", "time_values.rb"]
    )


def rust(build: Build) -> Program:
    if not has_rustc(build.settings):
        raise Missing("a rustc on the same LLVM as clang")
    source = SOURCES / "rust" / "kernels.rs"
    return Program(build.folder, [[*build.settings.rustc(build.with_froe), source, "-o", "program"]])


def nim(build: Build) -> Program:
    if not shutil.which("nim"):
        raise Missing("nim")
    clang = build.settings.clang
    command = ["nim", "c", "--cc:clang", f"--clang.exe:{clang}", f"--clang.linkerexe:{clang}", "--forceBuild"]
    command += ["-d:release" if build.checked else "-d:danger", "--parallelBuild:1", "--nimcache:cache"]
    # Nim's own -O3 would come after --passC.
    command += [f"--clang.options.speed:{shlex.join(build.flags)}", "-o:program", "kernels.nim"]
    return Program(build.folder, [*build.copy_of("nim"), command])


def ubsan(build: Build) -> Program:
    checks = ["-fsanitize=array-bounds,signed-integer-overflow", "-fsanitize-trap=all"]
    command = [build.settings.clang, *build.flags, *(checks if build.checked else [])]
    return Program(build.folder, [[*command, SOURCES / "ubsan" / "kernels.c", "-o", "program"]])


def cxx(header: str, library: list[str], checks: str, build: Build) -> Program:
    if not has_header(build.settings, header, *library):
        raise Missing(f"<{header}> with {shlex.join(library)}")
    command = [build.settings.clang, "--driver-mode=g++", "-std=c++20", *build.flags, *library]
    command.append(checks if build.checked else "-DNDEBUG")
    return Program(build.folder, [[*command, SOURCES / "cxx" / "kernels.cpp", "-o", "program"]])


CYTHONIZE = ["Cython.Build.Cythonize", "-i", "-j1", "checked.pyx", "unchecked.pyx"]
HAS_MYPYC = "import mypyc; from mypy_extensions import i64"
HARDENING = "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"
# One program times both forms of each loop.
BOTH_FORMS: dict[str, Callable[[Build], Program]] = {
    "cython": partial(python_extension, CYTHONIZE, "cython", "time_memoryviews.py", "import Cython, numpy"),
    "mypyc": partial(python_extension, ["mypyc", "mk.py"], "mypyc", "time_integers.py", HAS_MYPYC),
    "ruby": ruby,
    "rust": rust,
}
# The unchecked form is a build of its own.
ONE_FORM: dict[str, Callable[[Build], Program]] = {
    "c++.assertions": partial(cxx, "vector", ["-stdlib=libstdc++"], "-D_GLIBCXX_ASSERTIONS"),
    "c++.at": partial(cxx, "vector", ["-stdlib=libstdc++"], "-DUSE_AT"),
    "c++.hardening": partial(cxx, "vector", ["-stdlib=libc++"], HARDENING),
    "eigen": partial(cxx, "Eigen/Core", ["-DUSE_EIGEN", "-I/usr/include/eigen3"], "-UNDEBUG"),
    "nim": nim,
    "ubsan": ubsan,
}


def read_times(outputs: list[str], pattern: str) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for name, time in re.findall(pattern, "\n".join(outputs), re.MULTILINE):
        if name not in EXPERT_VERSIONS:
            times.setdefault(name, []).append(float(time))
    if not times:
        raise Failure(f"no times in {outputs[0]!r}")
    return times


def measure(name: str, settings: Settings) -> dict[str, dict[str, float]]:
    recipe = (BOTH_FORMS | ONE_FORM)[name]
    builds = ["checked", "froe", *(["unchecked"] if name in ONE_FORM else [])]
    programs = {
        build: recipe(Build(settings, settings.folder / name / build, build != "unchecked", build == "froe"))
        for build in builds
    }
    if not (outputs := run_in_turn(programs, settings)):
        return {}
    if name in ONE_FORM:
        checked, froe, unchecked = (read_times(outputs[build], r"(\w+)=(\S+)") for build in builds)
    else:
        checked, froe = (read_times(outputs[build], r"^(\w+) +(\S+) us +\S+ us") for build in builds)
        unchecked = read_times(outputs["checked"], r"^(\w+) +\S+ us +(\S+) us")
    return {
        f"{name}/{loop}": {
            "checked": ratio(checked[loop], unchecked[loop]),
            "froe": ratio(froe[loop], unchecked[loop]),
            "speed-up": ratio(checked[loop], froe[loop]),
        }
        for loop in checked
    }


def run(settings: Settings, table: Table) -> None:
    by_language: dict[str, list[str]] = {}
    for name in filter(settings.selects, sorted(BOTH_FORMS | ONE_FORM)):
        try:
            for loop, figures in measure(name, settings).items():
                table.add(loop, figures)
                by_language.setdefault(name.split(".")[0], []).append(loop)
        except Missing as missing:
            table.skip(name, str(missing))
        except Failure as failure:
            table.fail(name, failure)
    for language, loops in by_language.items():
        table.add_mean(f"geometric mean, {language}", loops)
