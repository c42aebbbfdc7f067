"""Runs a test's program with and without Froe, and describes the loops in which it spent its time.

    compare.py PLUGIN TEMP [KERNEL.ll] PROGRAM.c [FLAG...]

The program includes trial.h. It is built at -O0, and at -O2 with Froe; the two must print the same. If there is a
kernel, that alone is optimized, by Froe and nothing else. Each function then gets a line for each loop that ran a
good share of its TYPICAL iterations:

    blur: split; vector loop; tests: none; loads: 3; stores: 1
    walk: left alone (threads must run this loop together); scalar loop; tests: branch, select; loads: 1; stores: 0

The tests are what the loop holds besides one exit. Loops are found by their shape, not by their names.
"""

import os
import re
import subprocess
import sys

TESTS = {
    "select": r"= select ",
    "clamp": r"@llvm\.([su]min|[su]max|abs|[su](add|sub)\.sat)\.",
    "division": r"= [su](div|rem) ",
    "overflow": r"\.with\.overflow\.",
    "mask": r"@llvm\.masked\.",
    "call": r"\b(call|invoke) (?!.*@llvm\.)",
}
FUNCTION = r"^((?:; Function Attrs.*\n)?define [^@]*@([\w.]+).*\n)((?s:.*?))\n}"
# So that a loop holds each of its instructions once.
NO_UNROLLING = ["-force-vector-interleave=1", "-unroll-runtime=false", "-unroll-allow-partial=false"]


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(f"{' '.join(command)}\nended with status {result.returncode}\n{result.stderr}")
    return result


def natural_loops(blocks):
    """Maps each header to the labels of its loop's blocks."""
    successors = {label: re.findall(r"label %([-\w.]+)", text) for label, text in blocks.items()}
    loops, seen, path = {}, set(), []

    def climb(label, body):
        if label not in body:
            body.add(label)
            for earlier in blocks:
                if label in successors[earlier]:
                    climb(earlier, body)

    def visit(label):
        seen.add(label)
        path.append(label)
        for later in successors[label]:
            if later in path:
                climb(label, loops.setdefault(later, {later}))
            elif later not in seen:
                visit(later)
        path.pop()

    visit(next(iter(blocks)))
    return loops


def describe(text):
    """How many of the source's iterations one trip stands for, and what the loop holds."""
    is_vector = "vector.body" in text.split(":")[0]
    lanes = int(re.search(r"index\.next\w* = add .*, (\d+)", text)[1]) if is_vector else 1
    tests = ["branch"] * (len(re.findall(r"^  (br i1|switch) ", text, re.M)) > 1)
    tests += [name for name, pattern in TESTS.items() if re.search(pattern, text)]
    if is_vector and re.search(r"^  (store|\S+ = load) [^<]", text, re.M):
        tests.append("scalar access")
    return lanes, (
        f"{'vector' if is_vector else 'scalar'} loop; tests: {', '.join(tests) or 'none'}; "
        f"loads: {text.count(' = load ')}; stores: {text.count('  store ')}"
    )


def count_visits(module):
    """Adds a counter to each loop. Returns the new module, and each counter's function, lanes and description."""
    found = []

    def instrument(function):
        start, name, body = function.groups()
        if "optnone" in start:
            return function[0]
        blocks = {text.split(":")[0]: text for text in body.split("\n\n")}
        loops = natural_loops(blocks)
        texts = {
            header: "\n".join(blocks[label] for label in [header, *(loops[header] - {header})]) for header in loops
        }
        for header, text in texts.items():
            n = len(found)
            found.append((name, *describe(text)))
            count = f"  %visit.{n} = atomicrmw add ptr getelementptr (i64, ptr @visits, i64 {n}), i64 1 monotonic\n"
            blocks[header] = re.sub(r"^(?=  (?!.* = phi ))", count, blocks[header], count=1, flags=re.M)
        return start + "\n\n".join(blocks.values()) + "\n}"

    module = re.sub(FUNCTION, instrument, module, flags=re.M)
    return module + ("" if "\n@visits = " in module else "@visits = external global i64\n"), found


def verdicts(records):
    """What Froe's remarks say of each function."""
    said = {}
    for record in records.split("--- !")[1:]:
        name = re.search(r"Function: +(\S+)", record)[1]
        if re.search(r"Name: +SteadyLoop", record):
            said[name] = "split"
        elif record.startswith("Missed"):
            reason = re.findall(r"- String: +'?(.*?)'?$", record, re.M)[-1].replace("''", "'")
            said.setdefault(name, f"left alone ({reason})")
    return said


def main(plugin, temp, *arguments):
    kernels = [name for name in arguments if name.endswith(".ll")]
    options = [name for name in arguments if name.startswith("-froe-")]
    program = [name for name in arguments if name not in kernels + options]
    is_cxx = any(name.endswith(".cpp") for name in program)
    driver = "clang++" if is_cxx else "clang"
    clang = [driver, "-std=gnu++20" if is_cxx else "-std=gnu23", "-ffp-contract=off", "-I" + os.path.dirname(__file__)]

    if kernels:
        command = ["opt", f"-load-pass-plugin={plugin}", "-passes=froe", "-verify-each", *options, *kernels]
        command += [f"-pass-remarks-output={temp}.yaml", "-pass-remarks-filter=froe"]
    else:
        command = [*clang, "-O2", f"-fpass-plugin={plugin}", f"-fplugin={plugin}", "-emit-llvm", "-fno-discard-value-names", *program]
        command += [f"-foptimization-record-file={temp}.yaml", "-foptimization-record-passes=froe"]
        command += [word for option in NO_UNROLLING + options for word in ("-mllvm", option)]
    module, loops = count_visits(run(*command, "-S", "-o", "-").stdout)
    with open(f"{temp}.ll", "w") as file:
        file.write(module)

    run(*clang, *program, *kernels, "-o", f"{temp}.before")
    rest = program if kernels else [flag for flag in program if flag.startswith("-")]
    run(*clang, f"{temp}.ll", *rest, "-o", f"{temp}.after")
    before, after = run(f"{temp}.before"), run(f"{temp}.after")
    for n, (expected, got) in enumerate(zip(before.stdout.splitlines(), after.stdout.splitlines(), strict=True)):
        if expected != got:
            sys.exit(f"call {n} gives another result with Froe: {expected}, but {got}")

    with open(f"{temp}.yaml") as file:
        said = verdicts(file.read())
    visits = dict(map(int, line.split()) for line in after.stderr.splitlines() if re.fullmatch(r"\d+ \d+", line))
    for function in dict.fromkeys(name for name, _, _ in loops):
        own = [(visits.get(n, 0) * lanes, words) for n, (name, lanes, words) in enumerate(loops) if name == function]
        for share, words in sorted(own, reverse=True):
            if share * 4 > sum(share for share, _ in own):
                print(f"{function}: {said.get(function, 'left alone')}; {words}")


main(*sys.argv[1:])
