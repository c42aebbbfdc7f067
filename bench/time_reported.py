"""Speed-ups over each program's `plain` form: `plain` with Froe, and `tuned` without it.
The last column is what Froe does to the speed of `tuned`."""

from collections.abc import Iterator
from pathlib import Path

from measure import HERE, Failure, Program, Settings, Table, has_header, has_rustc, ratio, run_in_turn

ROUNDS = 11
LIBCXX = "-stdlib=libc++"


def cases() -> Iterator[tuple[str, Path, list[str]]]:
    """A name, a source and extra flags. The two C++ libraries check different things."""
    for source in sorted((HERE / "reported").iterdir()):
        yield source.stem, source, []
        if source.suffix == ".cpp":
            yield f"{source.stem}.libc++", source, [LIBCXX]


def compiler(source: Path, settings: Settings, with_froe: bool) -> list[str]:
    if source.suffix == ".rs":
        return settings.rustc(with_froe)
    language = ["--driver-mode=g++", "-std=c++20"] if source.suffix == ".cpp" else []
    return [settings.clang, *language, *settings.clang_flags(with_froe)]


def speed_ups(outputs: dict[str, list[str]]) -> dict[str, float]:
    """Each output is the times of `plain` and `tuned`. If they disagree, it says so or exits 1."""
    if any("DIFFERENT" in text for own in outputs.values() for text in own):
        raise Failure("`plain` and `tuned` give different results")
    plain, tuned, froe, both = (
        [float(text.split()[column]) for text in outputs[name]]
        for name in ("stock", "froe")
        for column in (0, 1)
    )
    return {
        "froe": ratio(plain, froe),
        "tuned": ratio(plain, tuned),
        "froe/tuned": ratio(tuned, froe),
        "froe on tuned": ratio(tuned, both),
    }


def run(settings: Settings, table: Table) -> None:
    for name, source, flags in cases():
        if not settings.selects(name):
            continue
        if source.suffix == ".rs" and not has_rustc(settings):
            table.skip(name, "a rustc on the same LLVM as clang")
            continue
        if flags and not has_header(settings, "version", *flags):
            table.skip(name, "libc++")
            continue
        libraries = ["-lm"] if source.suffix == ".c" else []
        programs = {
            build: Program(
                settings.folder / name / build,
                [[*compiler(source, settings, build == "froe"), *flags, source, "-o", "program", *libraries]],
            )
            for build in ("stock", "froe")
        }
        try:
            if outputs := run_in_turn(programs, settings):
                table.add(name, speed_ups(outputs))
        except Failure as failure:
            table.fail(name, failure)
    table.add_mean("geometric mean", list(table.rows))
