"""Runs the examples of the manual, the man page and each --help: run_examples.py SOURCE BUILD c|rust

They run in the current folder, where this first makes the files that they name. Those that build,
test or measure Froe itself are left out. `rust` runs the ones that need rustc, and `c` the others.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

source, build, language = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]

USES_FROE = re.compile(r"""(\w+=("[^"]*"|\S*) +)*((build/bin/)?froe|clang|opt |make CC=)|CC=""")
NEEDS_RUST = re.compile("cargo|target/|doctor")
# What a reader would replace with the places on their own machine.
PLACES = {
    r"(/path/to/|build/lib/)?libFroe(-\d+)?\.so": build / "lib/libFroe.so",
    r"(\$PWD/)?build/bin": build / "bin",
    r"\bclang-\d+": shutil.which("clang"),
    r"/opt/llvm/bin/clang": shutil.which("clang"),
    r"\.\./project": "project",
}
FILES = {
    "c": """
        cp "$0/examples/src/smooth.c" blur.c
        clang -O2 -S -emit-llvm blur.c -o kernel.ll && cp kernel.ll in.ll && llvm-as kernel.ll
        echo 'int second(int *p) { return p[1]; }' > in.c
        clang -O2 -flto=thin -c blur.c
        mkdir shaders build project
        glslangValidator --quiet -V "$0/test/Opt/Inputs/small.comp" -o shader.spv
        cp shader.spv shaders && cp shader.spv lighting.frag.spv
        echo 'made: blur.c; $(CC) -O2 blur.c -o made' > Makefile && cp Makefile blur.c project
        clang -O2 -c blur.c -o build/blur.o -MJ entry
        clang -O2 -g blur.c -o blur && cp blur blur-stock && cp blur blur-froe && echo fun:main > froe-skip.txt
        echo "[$(sed 's/,$//' entry)]" > build/compile_commands.json
    """,
    "rust": 'cp -r "$0"/examples/cargo/{Cargo.toml,src} .',
}


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def examples():
    """Yields where each block of examples is from, and its text."""
    for page in [source / "README.md", *sorted(source.glob("docs/*.md"))]:
        for block in re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.M | re.S):
            yield page.name, block.replace("\\\n", "")
    for block in re.findall(r"^\.EX\n(.*?)^\.EE", (source / "docs/froe.1").read_text(), re.M | re.S):
        yield "froe.1", block.replace("\\-", "-").replace("\\(aq", "'")
    commands = re.search(r"^Commands:\n(.*?)\n\n", output_of("froe", "--help"), re.M | re.S)[1]
    for name in re.findall(r"^  (\w+)", commands, re.M):
        block = re.search(r"^ *Examples:\n(.*?)(\n\n|\Z)", output_of("froe", name, "--help"), re.M | re.S)[1]
        # A remark may follow, after several spaces.
        yield f"{name} --help", re.sub(r"(?<=\S)   .*", "", block)


subprocess.run(["bash", "-ec", FILES[language], source], check=True)
# perf is forbidden in many containers.
record = "perf record -q -N -e cpu-clock -o perf.data sh -c 'seq 2000000 > /dev/null'"
has_perf = subprocess.run(record, shell=True).returncode == 0
for origin, block in examples():
    for line in map(str.strip, block.splitlines()):
        if "perf.data" in line and not has_perf:
            continue
        if USES_FROE.match(line) and bool(NEEDS_RUST.search(line.split(" #")[0])) == (language == "rust"):
            print(f"{origin}: {line}", flush=True)
            # Profiling eight more runs would take most of this test's time.
            line = line.replace("froe compare", "froe compare --no-perf")
            for pattern, place in PLACES.items():
                line = re.sub(pattern, shlex.quote(str(place)), line)
            output_of("bash", "-o", "pipefail", "-c", f"({line}\n) > printed")
