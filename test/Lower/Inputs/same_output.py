"""Runs programs with and without -froe-lower-gep: same_output.py PLUGIN FOLDER PROGRAM...

A PROGRAM is a benchmark kernel or a seed for csmith. Both modes are run, and no getelementptr may be left
in a function, other than of bytes in that mode.
"""

import re
import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).resolve().parents[3] / "bench"
INCLUDES = [f"-iquote{BENCH}", "-I/usr/include/csmith"]
FORBIDDEN = {
    "-froe-lower-gep": r"getelementptr",
    "-froe-lower-gep=bytes": r"getelementptr(?![a-z ]*(inrange\(.*?\) )?\(?i8,)",
}


def build_and_run(source, folder, flags, seconds):
    """Returns the IR of the functions, and the digest that the program prints."""
    ir, program = folder / "program.ll", folder / "program"
    language = ["clang++", "-std=c++20"] if source.suffix == ".cpp" else ["clang"]
    subprocess.run([*language, "-w", *INCLUDES, *flags, "-S", "-emit-llvm", source, "-o", ir], check=True)
    only_back_end = [flags[0], "-Xclang", "-disable-llvm-passes"]
    subprocess.run([language[0], *only_back_end, ir, "-lm", "-o", program], check=True)
    printed = subprocess.check_output([program, "40"], text=True, timeout=seconds).split()
    functions = "".join(re.findall(r"^define .*?^}", ir.read_text(), re.M | re.S))
    return functions, printed[-1] if printed[0] == "checksum" else printed[0]


def compare(plugin, folder, name):
    """Returns false for a program that is slow or crashes even without Froe."""
    source, level = Path(name), "-O3"
    if name.isdigit():
        source, level = folder / "random.c", ["-O0", "-O1", "-O2", "-O3"][int(name) % 4]
        subprocess.run(["csmith", "--seed", name, "--no-argc", "-o", source], cwd=folder, check=True)
    try:
        _, expected = build_and_run(source, folder, [level], seconds=2)
    except subprocess.SubprocessError as error:
        print(f"{name}: skipped: {error}", file=sys.stderr)
        return False
    for option, forbidden in FORBIDDEN.items():
        flags = [level, f"-fpass-plugin={plugin}", f"-fplugin={plugin}", "-Xclang", "-mllvm", "-Xclang", option]
        functions, actual = build_and_run(source, folder, flags, seconds=60)
        if re.search(forbidden, functions):
            sys.exit(f"{name}: {option} left a getelementptr")
        if actual != expected:
            sys.exit(f"{name}: {option} printed {actual}, not {expected}")
    return True


def main():
    plugin, folder = sys.argv[1], Path(sys.argv[2]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    print(sum(compare(plugin, folder, name) for name in sys.argv[3:]), "programs agree")


main()
