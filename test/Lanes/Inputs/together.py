"""Runs a test's program with and without Froe, and says which of its nests run iterations together.

    together.py PLUGIN TEMP PROGRAM [FLAG...]

The program includes nests.h. It is built at -O0; at -O2 with Froe; and with -froe-force, -froe-verify and
AVX2, if the machine has it. All must print the same. Each nest that the second build has a remark on gets
a line, which says whether the function's TYPICAL calls reach a group:

    filter: runs together, as vectors
    overlapping: could run together, as vectors
    serial: one at a time: each iteration needs `sum` from the one before

The remarks of lib/Small are printed as they are.
"""

import re
import subprocess
import sys
from pathlib import Path

INPUTS = Path(__file__).parent
DEFINITION = re.compile(r"^define [^@]*@([\w.]+)(?s:.*?)^}", re.M)
SMALL = ("Small", "Table", "Collapsed", "Rerolled")
GROUP = re.compile(r"^froe\.(group|inner)\d*:.*\n(  \S+ = phi .*\n)*", re.M)


def run(*command: str) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, capture_output=True, text=True, check=False, timeout=300)
    if result.returncode:
        sys.exit(f"{' '.join(command)}\nended with status {result.returncode}\n{result.stderr}")
    return result


def count_groups(module: str) -> tuple[str, list[str]]:
    """Makes each function count its groups. Returns the new module, and each counter's function."""
    names: list[str] = []

    def instrument(function: re.Match[str]) -> str:
        counter = f"getelementptr (i64, ptr @visits, i64 {len(names)})"
        names.append(function[1])
        count = f"store volatile i64 1, ptr {counter}\n"
        return GROUP.sub(lambda start: f"{start[0]}  {count}", function[0])

    return DEFINITION.sub(instrument, module), names


def report(records: str, reached: set[str]) -> None:
    for record in records.split("--- !")[1:]:
        fields = dict(re.findall(r"^(Name|Function): +(\S+)", record, re.M))
        text = "".join(re.findall(r"- (?:String|Channels): +'?(.*?)'?$", record, re.M)).replace("''", "'")
        name = fields["Function"]
        if fields["Name"] == "Lanes":
            print(f"{name}: {'runs' if name in reached else 'could run'} together,{text.partition(',')[2]}")
        elif fields["Name"] in SMALL:
            print(f"{name}: {text}")
        elif fields["Name"] == "NoLanes":
            print(f"{name}: one at a time:{text.partition(':')[2]}")


def main(plugin: str, temp: str, program: str, *flags: str) -> None:
    clang = ["clang++", "-std=gnu++20"] if program.endswith(".cpp") else ["clang", "-std=gnu23"]
    clang += ["-ffp-contract=off", f"-I{INPUTS}", f"-I{INPUTS.parent.parent}/Steady/Inputs"]
    clang += [flag for flag in flags if not flag.startswith("-froe-")]
    froe = [*clang, program, "-O2", f"-fpass-plugin={plugin}", f"-fplugin={plugin}", "-fverify-intermediate-code"]
    froe += [f"-mllvm={flag}" for flag in flags if flag.startswith("-froe-")]

    records = Path(f"{temp}.yaml")
    remarks = ["-g", f"-foptimization-record-file={records}", "-foptimization-record-passes=froe"]
    emitted = run(*froe, *remarks, "-fno-discard-value-names", "-emit-llvm", "-S", "-o", "-")
    module, names = count_groups(emitted.stdout)
    Path(f"{temp}.ll").write_text(module)
    forced = [f"-mllvm={flag}" for flag in ["-froe-force", "-froe-verify"] if flag not in flags]
    forced += ["-mavx2"] * (" avx2 " in Path("/proc/cpuinfo").read_text())
    after = [*clang, "-O2", "-Xclang", "-disable-llvm-passes", f"{temp}.ll"]
    builds = {"before": [*clang, program], "forced": froe + forced, "after": after}

    results = {}
    for name, command in builds.items():
        run(*command, "-lm", "-o", f"{temp}.{name}")
        results[name] = run(f"{temp}.{name}")
        calls = zip(results["before"].stdout.splitlines(), results[name].stdout.splitlines(), strict=True)
        for number, (expected, got) in enumerate(calls):
            if expected != got:
                sys.exit(f"call {number} gives another result in {temp}.{name}: {expected}, but {got}")
    counters = re.findall(r"^(\d+) \d+$", results["after"].stderr, re.M)
    report(records.read_text(), {names[int(number)] for number in counters})


if __name__ == "__main__":
    main(*sys.argv[1:])
