"""Each kernel's speed-up over clang. `expert` is the kernel as an expert would rewrite it.
`fast-math` is clang with -ffast-math, the only build whose results may differ; a row says when they do."""

import os
from pathlib import Path

from measure import (
    HERE,
    Failure,
    Program,
    Settings,
    Table,
    has_rustc,
    output_if_installed,
    ratio,
    run_in_turn,
)

ROUNDS = 41
INEXACT = "fast-math"


def programs_for(source: Path, settings: Settings) -> dict[str, Program]:
    flags = settings.clang_flags(with_froe=False)
    compilers = {
        "clang": [settings.clang, *flags],
        "froe": [settings.clang, *settings.clang_flags(with_froe=True)],
        "expert": [settings.clang, *flags, "-DHAND"],
    }
    if settings.peers:
        compilers["gcc"] = [settings.gcc, *flags, "-static-libgcc"]
        if (
            output_if_installed([settings.clang, "-mllvm", "-polly", "-xc", "-fsyntax-only", os.devnull])
            is not None
        ):
            compilers["polly"] = [settings.clang, *flags, "-mllvm", "-polly"]
        compilers["llvm-opt-in"] = [str(HERE / "clang-opt-in-passes"), settings.clang, *flags]
        compilers[INEXACT] = [settings.clang, *flags, "-ffast-math"]
    arguments = [f"-iquote{HERE}", str(source), "-o", "program", "-lm"]
    if source.suffix == ".cpp":
        arguments = ["-std=c++20", *arguments, "-l:libstdc++.a"]
    if source.suffix == ".rs":
        stock = settings.rustc(with_froe=False)
        compilers = {"clang": stock, "froe": settings.rustc(with_froe=True), "expert": [*stock, "--cfg=hand"]}
        arguments = [str(source), "-o", "program"]
    run = ["./program", *([settings.size] if settings.size else [])]
    return {
        name: Program(settings.folder / source.stem / name, [[*compiler, *arguments]], run)
        for name, compiler in compilers.items()
    }


def differing(outputs: dict[str, list[str]]) -> list[str]:
    """Each output is a digest of the results and a time."""
    expected = outputs["clang"][0].split()[0]
    return [name for name, own in outputs.items() if any(text.split()[0] != expected for text in own)]


def speed_ups(outputs: dict[str, list[str]]) -> dict[str, float]:
    if wrong := [name for name in differing(outputs) if name != INEXACT]:
        raise Failure(f"wrong result from {', '.join(wrong)}")
    times = {name: [float(text.split()[1]) for text in own] for name, own in outputs.items()}
    figures = {name: ratio(times["clang"], own) for name, own in times.items()}
    return {**figures, "froe/expert": ratio(times["expert"], times["froe"])}


def run(settings: Settings, table: Table) -> None:
    """Times every kernel in the folder that has the suite's name."""
    for source in sorted((HERE / settings.suite).iterdir()):
        if not settings.selects(source.stem):
            continue
        if source.suffix == ".rs" and not has_rustc(settings):
            table.skip(source.stem, "a rustc on the same LLVM as clang")
            continue
        try:
            if outputs := run_in_turn(programs_for(source, settings), settings):
                note = f"  ({INEXACT} gives other results)" if INEXACT in differing(outputs) else ""
                table.add(source.stem, speed_ups(outputs), note)
        except Failure as failure:
            table.fail(source.stem, failure)
    kernels = list(table.rows)
    kinds = sorted({name.split("_")[0] for name in kernels})
    for kind in kinds if len(kinds) > 1 else []:
        table.add_mean(f"geometric mean, {kind}", [name for name in kernels if name.startswith(f"{kind}_")])
    table.add_mean("geometric mean", kernels)
