"""Builds two programs with and without Froe, and compares output and speed: demo.py BUILD_DIR"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROUNDS = 7
KINDS = {"SteadyLoop": "steady loop", "Lanes": "nest in lanes", "Scan": "scan in groups"}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout


def show_changed_lines(froe: Path, file: str) -> None:
    report = json.loads(output_of(froe, "report", "--format=json", file, "--", "-O3"))
    source = report["sources"][file].split("\n")
    notes: dict[int, set[str]] = {}
    for loop in report["loops"]:
        for change in loop["changes"]:
            notes.setdefault(loop["line"], set()).add(KINDS.get(change["kind"], "loop"))
            for removal in change["removed"]:
                if removal["file"] == file and removal["line"]:
                    notes.setdefault(removal["line"], set()).add("no " + removal["what"])
    print("The loops that changed, and the lines that lost work in most iterations:")
    for line, words in sorted(notes.items()):
        print(f"  {file}:{line:<3} {', '.join(sorted(words)):26} {source[line - 1].strip()}")
    print(f"\nFor the conditions and the reasons: {froe} report {HERE / file} -- -O3\n")


def compare(build: Path, file: str) -> int:
    wrapper = build / "bin/froe-cc"
    compilers = {"clang": Path(output_of(wrapper, "-print-prog-name=clang").strip()), "froe-cc": wrapper}
    times: dict[str, list[float]] = {name: [] for name in compilers}
    outputs: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, compiler in compilers.items():
            output_of(compiler, "-O3", file, "-o", Path(scratch, name))
        for _ in range(ROUNDS):
            for name in compilers:
                start = time.perf_counter()
                outputs[name] = output_of(Path(scratch, name)).strip()
                times[name].append(time.perf_counter() - start)

    for name in compilers:
        print(f"{name:8} -O3 {file}  {statistics.median(times[name]) * 1000:6.0f} ms   {outputs[name]}")
    if outputs["clang"] != outputs["froe-cc"]:
        print("\nThe outputs differ, which is a bug in Froe.")
        return 1
    speed = statistics.median(a / b for a, b in zip(times["clang"], times["froe-cc"], strict=True))
    print(f"\nThe output is identical, and with Froe the program runs {speed:.1f}x as fast.\n")
    show_changed_lines(build / "bin/froe", file)
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(max(compare(Path(sys.argv[1]).resolve(), file) for file in ["photo.c", "sound.c"]))
