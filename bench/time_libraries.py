"""Speed-ups with Froe of operations of third-party header libraries, with their assertions on."""

from measure import HERE, Failure, Program, Settings, Table, has_header, ratio, run_in_turn

ROUNDS = 21
# For each library: a header that shows it is installed, and the flags that find it.
LIBRARIES: dict[str, tuple[str, list[str]]] = {
    "boost": ("boost/multi_array.hpp", []),
    "cimg": ("CImg.h", ["-Dcimg_display=0"]),
    "eigen": ("Eigen/Core", ["-I/usr/include/eigen3"]),
    "stb": ("stb/stb_image.h", []),
}


def speed_ups(outputs: dict[str, list[str]]) -> dict[str, float]:
    """Each line of output is an operation's name, the digest of its result, and its time."""
    times: dict[str, dict[str, list[float]]] = {}
    digests: dict[str, str] = {}
    for build, rounds in outputs.items():
        for line in "".join(rounds).splitlines():
            name, digest, time = line.split()
            if digests.setdefault(name, digest) != digest:
                raise Failure(f"{name} gives a different result in the {build} build")
            times.setdefault(name, {}).setdefault(build, []).append(float(time))
    return {name: ratio(own["stock"], own["froe"]) for name, own in times.items()}


def run(settings: Settings, table: Table) -> None:
    for library, (header, flags) in LIBRARIES.items():
        if not settings.selects(library):
            continue
        if not has_header(settings, header, *flags):
            table.skip(library, header)
            continue
        compiler = [settings.clang, "--driver-mode=g++", "-std=c++17", *flags]
        source = HERE / "libraries" / f"{library}.cpp"
        programs = {
            build: Program(
                settings.folder / library / build,
                [[*compiler, *settings.clang_flags(build == "froe"), source, "-o", "program"]],
            )
            for build in ("stock", "froe")
        }
        try:
            for name, speed_up in speed_ups(run_in_turn(programs, settings)).items():
                table.add(f"{library}/{name}", {"froe": speed_up})
        except Failure as failure:
            table.fail(library, failure)
    table.add_mean("geometric mean", list(table.rows))
