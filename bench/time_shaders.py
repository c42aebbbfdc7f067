"""One command for one shader, as a build runs it: milliseconds, and how many times faster Froe is."""

import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from measure import HERE, Command, Failure, Program, Settings, Table, build_all, execute, ratio

ROUNDS = 201


def milliseconds(command: Command, folder: Path) -> float:
    start = time.perf_counter()
    execute(command, folder)
    return 1000 * (time.perf_counter() - start)


def compare(source: Path, peers: list[Path], settings: Settings, table: Table) -> None:
    folder = settings.folder / source.name
    shader = Program(folder, [["glslangValidator", "-V", source, "-o", "in.spv"]])
    build_all({"shader": shader}, settings)
    froe: Command = [settings.plugin.parent.parent / "bin/froe", "opt", "in.spv", "-o", "froe.spv"]
    for peer in peers if settings.runs else []:
        rival: Command = [peer, "-O", "in.spv", "-o", "peer.spv"]
        rounds = [(milliseconds(rival, folder), milliseconds(froe, folder)) for _ in range(settings.rounds)]
        theirs, ours = zip(*rounds, strict=True)
        figures = {"spirv-opt -O": statistics.median(theirs), "froe opt": statistics.median(ours)}
        # Some releases print this to standard error.
        about = subprocess.check_output([peer, "--version"], stderr=subprocess.STDOUT, text=True)
        version = about.split()[1].lstrip("v")
        table.add(f"{source.name}, {version}", {**figures, "speed-up": ratio(theirs, ours)})


def run(settings: Settings, table: Table) -> None:
    # The current release, which scripts/setup installs, and the system's.
    found = [shutil.which("spirv-opt", path=folder) for folder in (HERE.parent / ".tools/bin", None)]
    peers = sorted({Path(peer).resolve() for peer in found if peer}, key=str)
    if not peers or not shutil.which("glslangValidator"):
        table.skip("shaders", "spirv-opt and glslangValidator")
        return
    # As on_one_core() does, but without a program in front, whose start-up would be timed too.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for source in sorted((HERE / "shaders").iterdir()):
        try:
            if settings.selects(source.name):
                compare(source, peers, settings, table)
        except Failure as failure:
            table.fail(source.name, failure)
