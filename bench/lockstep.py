"""Times two builds of a program that includes operations.h, a millisecond at a time.

Both run on one core and take turns at each operation, so that a change in the machine's speed
falls on both alike.
"""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from measure import HERE, Failure, Program, Settings, build_all, on_one_core, ratio

TURNS = 5


def take_turns(programs: dict[str, Program]) -> Iterator[list[list[str]]]:
    """Starts the programs, and yields the words that each prints on each turn."""
    with ExitStack() as stack:
        running = [
            stack.enter_context(
                subprocess.Popen(
                    on_one_core(program.run),
                    cwd=program.folder,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    bufsize=0,
                )
            )
            for program in programs.values()
        ]
        requests = [b"t"] * TURNS
        while all(lines := [ask(process, requests[0]) for process in running]):
            yield lines
            requests = requests[1:] or [b"nt", *[b"t"] * (TURNS - 1)]
    for name, process in zip(programs, running, strict=True):
        if process.returncode:
            raise Failure(f"the {name} build exited with {process.returncode}")


def ask(process: subprocess.Popen[bytes], request: bytes) -> list[str]:
    """The program's answer; nothing once it has ended."""
    assert process.stdin and process.stdout
    with suppress(BrokenPipeError):
        process.stdin.write(request)
    return process.stdout.readline().decode().split()


def speed_ups(source: Path, flags: list[str], settings: Settings) -> dict[str, float]:
    """Froe's speed-up for each operation in `source`; nothing if only building."""
    # With functions aligned alike, code that Froe leaves alone runs at the same speed.
    compiler = [settings.clang, "--driver-mode=g++", "-std=c++17", "-falign-functions=64", f"-iquote{HERE}"]
    programs = {
        build: Program(
            settings.folder / source.stem / build,
            [[*compiler, *flags, *settings.clang_flags(build == "froe"), source, "-o", "program"]],
        )
        for build in ("stock", "froe")
    }
    build_all(programs, settings)
    times: dict[str, list[tuple[float, float]]] = {}
    for _ in range(settings.rounds if settings.runs else 0):
        for (name, expected, before), (_, digest, after) in take_turns(programs):
            if digest != expected:
                raise Failure(f"{name} gives a different result with Froe")
            times.setdefault(name, []).append((float(before), float(after)))
    return {name: ratio(*zip(*pairs, strict=True)) for name, pairs in times.items()}
