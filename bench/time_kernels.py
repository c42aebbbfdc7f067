"""Each kernel's speed-up over clang. `expert` is the kernel as an expert would rewrite it."""

from pathlib import Path

from measure import HERE, Failure, Program, Settings, Table, ratio, run_in_turn

ROUNDS = 41


def programs_for(source: Path, settings: Settings) -> dict[str, Program]:
    flags = settings.clang_flags(with_froe=False)
    compilers = {
        "clang": [settings.clang, *flags],
        "froe": [settings.clang, *settings.clang_flags(with_froe=True)],
        "expert": [settings.clang, *flags, "-DHAND"],
    }
    if settings.peers:
        compilers["gcc"] = [settings.gcc, *flags, "-static-libgcc"]
        compilers["polly"] = [settings.clang, *flags, "-mllvm", "-polly"]
        compilers["llvm-opt-in"] = [str(HERE / "clang-opt-in-passes"), *flags]
    arguments = [f"-iquote{HERE}", str(source), "-o", "program", "-lm"]
    if source.suffix == ".cpp":
        arguments = ["-std=c++20", *arguments, "-l:libstdc++.a"]
    run = ["./program", *([settings.size] if settings.size else [])]
    return {
        name: Program(settings.folder / source.stem / name, [[*compiler, *arguments]], run)
        for name, compiler in compilers.items()
    }


def speed_ups(outputs: dict[str, list[str]]) -> dict[str, float]:
    """Each output is a digest of the results and a time."""
    expected = outputs["clang"][0].split()[0]
    wrong = [name for name, own in outputs.items() if any(text.split()[0] != expected for text in own)]
    if wrong:
        raise Failure(f"wrong result from {', '.join(wrong)}")
    times = {name: [float(text.split()[1]) for text in own] for name, own in outputs.items()}
    figures = {name: ratio(times["clang"], own) for name, own in times.items()}
    return {**figures, "froe/expert": ratio(times["expert"], times["froe"])}


def run(settings: Settings, table: Table) -> None:
    for source in sorted((HERE / "kernels").iterdir()):
        if not settings.selects(source.stem):
            continue
        try:
            if outputs := run_in_turn(programs_for(source, settings), settings):
                table.add(source.stem, speed_ups(outputs))
        except Failure as failure:
            table.fail(source.stem, failure)
    kernels = list(table.rows)
    kinds = sorted({name.split("_")[0] for name in kernels})
    for kind in kinds if len(kinds) > 1 else []:
        table.add_mean(f"geometric mean, {kind}", [name for name in kernels if name.startswith(kind)])
    table.add_mean("geometric mean", kernels)
