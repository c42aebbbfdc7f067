"""What the suites share: building programs, timing them in pairs, and printing a table.

Every figure is the median ratio over rounds in which the programs run in turn, because a shared
machine can change speed twofold between rounds.
"""

import os
import re
import statistics
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
Command = Sequence[str | Path]


class Failure(Exception):
    """A program did not build, did not run, or gave a wrong result."""


@dataclass
class Settings:
    suite: str
    names: list[str]
    plugin: Path
    folder: Path
    clang: str
    gcc: str
    flags: list[str]
    flag_sets: dict[str, str]
    """By label, for a suite that builds with several."""
    seeds: range
    peers: bool
    size: str | None
    rounds: int
    jobs: int
    builds: bool
    runs: bool

    def selects(self, name: str) -> bool:
        return not self.names or any(part in name for part in self.names)

    def clang_flags(self, with_froe: bool) -> list[str]:
        return [*self.flags, "-w", *([f"-fpass-plugin={self.plugin}"] if with_froe else [])]

    def rustc(self, with_froe: bool) -> list[str]:
        """A rustc command with the optimization level and CPU that clang is given."""
        command = ["env", "RUSTC_BOOTSTRAP=1", "rustc", "-Awarnings", "--edition=2021"]
        for flag in self.flags:
            if re.fullmatch("-O[0-3sz]", flag):
                command.append(f"-Copt-level={flag[2]}")
            elif flag.startswith("-march="):
                command.append(flag.replace("-march", "-Ctarget-cpu"))
        return [*command, *([f"-Zllvm-plugins={self.plugin}"] if with_froe else [])]


@dataclass
class Program:
    """One build of one benchmark. Its commands run in its own folder."""

    folder: Path
    build: list[Command]
    run: Command = ("./program",)


def execute(command: Command, folder: Path = HERE) -> str:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error
    if done.returncode:
        words = " ".join(map(str, command))
        raise Failure(f"{words} exited with {done.returncode} in {folder}\n{done.stdout}{done.stderr}")
    return done.stdout


def output_if_installed(command: Command) -> str | None:
    try:
        return execute(command)
    except Failure:
        return None


def llvm_of(clang: str) -> str:
    return execute([clang, "-dumpversion"]).split(".")[0]


def has_rustc(settings: Settings) -> bool:
    return f"LLVM version: {llvm_of(settings.clang)}." in (output_if_installed(["rustc", "-vV"]) or "")


def has_header(settings: Settings, header: str, *flags: str) -> bool:
    probe = [settings.clang, *flags, "-xc++", "-M", "-include", header, os.devnull]
    return output_if_installed(probe) is not None


def build(program: Program) -> None:
    program.folder.mkdir(parents=True, exist_ok=True)
    for command in program.build:
        execute(command, program.folder)


def on_one_core(command: Command) -> Command:
    """The cores of a shared machine differ in speed from moment to moment."""
    return ["taskset", "-c", str(max(os.sched_getaffinity(0))), *command]


def build_all(programs: dict[str, Program], settings: Settings) -> None:
    if settings.builds:
        with ThreadPoolExecutor(settings.jobs) as pool:
            list(pool.map(build, programs.values()))


def run_in_turn(programs: dict[str, Program], settings: Settings) -> dict[str, list[str]]:
    """Builds the programs, and returns what each printed in each round; nothing if only building."""
    build_all(programs, settings)
    outputs: dict[str, list[str]] = {}
    for _ in range(settings.rounds if settings.runs else 0):
        for name, program in programs.items():
            outputs.setdefault(name, []).append(execute(on_one_core(program.run), program.folder))
    return outputs


def ratio(above: Iterable[float], below: Iterable[float]) -> float:
    return statistics.median(a / b for a, b in zip(above, below, strict=True))


@dataclass
class Table:
    """Rows are printed as they are measured."""

    rows: dict[str, dict[str, float]] = field(default_factory=dict)
    details: dict[str, dict[str, object]] = field(default_factory=dict)
    """What the JSON says of a row besides its figures."""
    failed: bool = False

    def add(self, name: str, figures: dict[str, float], note: str = "") -> None:
        if not self.rows:
            print(" " * 34 + "".join(f"{column:>15}" for column in figures))
        self.rows[name] = figures
        print(f"{name:34}" + "".join(f"{figure:15.2f}" for figure in figures.values()) + note, flush=True)

    def add_mean(self, label: str, names: list[str]) -> None:
        rows = [self.rows[name] for name in names]
        if len(rows) > 1:
            self.add(label, {key: statistics.geometric_mean(row[key] for row in rows) for key in rows[0]})

    def fail(self, name: str, failure: Failure) -> None:
        self.failed = True
        print(f"{name:34}FAILED: {failure}", flush=True)

    def skip(self, name: str, missing: str) -> None:
        print(f"{name:34}skipped: needs {missing}", flush=True)
