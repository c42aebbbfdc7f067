"""Speed-ups with Froe of operations of third-party header libraries, with their assertions on."""

from lockstep import speed_ups
from measure import HERE, Failure, Settings, Table, has_header

ROUNDS = 15
# For each library: a header that shows it is installed, and the flags that find it.
LIBRARIES: dict[str, tuple[str, list[str]]] = {
    "boost": ("boost/multi_array.hpp", []),
    "cimg": ("CImg.h", ["-Dcimg_display=0"]),
    "eigen": ("Eigen/Core", ["-I/usr/include/eigen3"]),
    "stb": ("stb/stb_image.h", []),
}


def run(settings: Settings, table: Table) -> None:
    for library, (header, flags) in LIBRARIES.items():
        if not settings.selects(library):
            continue
        if not has_header(settings, header, *flags):
            table.skip(library, header)
            continue
        source = HERE / "libraries" / f"{library}.cpp"
        try:
            for name, speed_up in speed_ups(source, flags, settings).items():
                table.add(f"{library}/{name}", {"froe": speed_up})
        except Failure as failure:
            table.fail(library, failure)
    table.add_mean("geometric mean", list(table.rows))
