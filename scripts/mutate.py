#!/usr/bin/env python3
"""Shows that the tests can fail: removes each safeguard of the engine in turn, and runs them.

A copy of the project is built once, with every mutant in it behind a run-time switch.
"""

import argparse
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOLDS, SKIPPED = "(OFF || CALL)", "(OFF ? void() : void(CALL))"
UNCHANGED = "(OFF ? static_cast<llvm::Value *>(ARGUMENTS) : CALL)"

# The kind of safeguard, a pattern for the calls that provide it, and what takes their place.
# What is excepted cannot make a copy wrong: it tests whether the copy pays, or turns away an inner
# loop of one iteration, whose exit value is right anyway.
RULES = [
    ("freeze", r"\bfrozen", UNCHANGED),
    ("freeze", r"\bB\.CreateFreeze(?=\(B\.CreateICmpEQ\(Seen)", UNCHANGED),
    ("clamp", r"\blimit", SKIPPED),
    ("clamp", r"\bwithin(?!\(Period, FewestTrips|\(Extent, 1,)", HOLDS),
    ("clamp", r"\bB\.CreateSelect(?=\(Bad,)", "(OFF ? Operands[1] : CALL)"),
    ("window", r"\bRun\.require", HOLDS),
    ("window", r"\bassume(?=\(stayingPredicate)", HOLDS),
    ("entry test", r"\bleaveUnless(?!\(Pays)", SKIPPED),
    ("entry test", r"\btestWhatIsKnown", SKIPPED),
    ("overlap test", r"\b(Run\.Memory\.)?assumeApart", HOLDS),
    ("overlap test", r"\bisUndisturbed", HOLDS),
    ("exit store", r"\bInside\.writeBack", SKIPPED),
    (
        "exit store",
        r"\bB\.CreateLoad(?=\(B\.getInt1Ty\(\), R\.Dirty)",
        "(OFF ? (llvm::Value *)B.getTrue() : CALL)",
    ),
]

# Quickest first. Tests that match the shape of the output count only for what no run can show.
TESTS = ["Regressions", "Exhaustive/memory.test", "Exhaustive/wide-counters.test", "Exhaustive/counters.test"]
TESTS += ["Exhaustive/random.test", "Proofs"]

SWITCH = """#include <fstream>
static bool isMutant(int Number) {{
  static const int Chosen = [] {{ int N = -1; std::ifstream("{path}") >> N; return N; }}();
  return Number == Chosen;
}}
"""


@dataclass
class Mutant:
    kind: str
    place: str
    call: str


def end_of_call(text: str, opening: int) -> int:
    depth = 0
    for position in range(opening, len(text)):
        depth += {"(": 1, ")": -1}.get(text[position], 0)
        if not depth:
            return position + 1
    raise ValueError("unbalanced parentheses")


def plant(path: Path, mutants: list[Mutant]) -> str:
    """The file's text with a switch at each safeguard. Adds those to `mutants`."""
    text = path.read_text()
    sites = [
        (found.start(), found.end(), kind, template)
        for kind, pattern, template in RULES
        for found in re.finditer(pattern + r"(?=\()", text)
        if not re.search(r"(::|void |bool )$", text[: found.start()])
    ]
    # From the end, so that a call is rewritten before any call around it.
    for start, opening, kind, template in sorted(sites, reverse=True):
        end = end_of_call(text, opening)
        call, line = text[start:end], text.count("\n", 0, start) + 1
        switched = template.replace("OFF", f"isMutant({len(mutants)})")
        switched = switched.replace("ARGUMENTS", text[opening + 1 : end - 1]).replace("CALL", call)
        text = text[:start] + switched + text[end:]
        mutants.append(Mutant(kind, f"{path.name}:{line}", " ".join(call.split())[:60]))
    return text


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def build(folder: Path, jobs: int) -> list[Mutant]:
    source = folder / "source"
    engine = sorted([*ROOT.glob("lib/Steady/*.cpp"), *ROOT.glob("lib/Carry/*.cpp")])
    for part in ["cmake", "docs", "include", "lib", "test", "tools"]:
        shutil.copytree(
            ROOT / part,
            source / part,
            dirs_exist_ok=True,
            ignore=lambda parent, names: [name for name in names if Path(parent, name) in engine],
        )
    shutil.copy2(ROOT / "CMakeLists.txt", source)
    mutants: list[Mutant] = []
    for path in engine:
        text = plant(path, mutants)
        switch = SWITCH.format(path=folder / "mutant") if "isMutant" in text else ""
        write_if_changed(source / path.relative_to(ROOT), switch + text)
    for _, pattern, _ in RULES:
        if not any(re.search(pattern, path.read_text()) for path in engine):
            sys.exit(f"nothing in the engine matches {pattern}")

    if not (folder / "build.ninja").exists():
        compilers = ["-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_CXX_COMPILER=clang++-22"]
        flags = ["-GNinja", *compilers, "-DCMAKE_CXX_FLAGS=-O0", "-DFROE_BUILD_TOOLS=OFF"]
        subprocess.run(["cmake", "-S", str(source), "-B", str(folder), *flags], check=True)
    targets = ["Froe", "CheckAnalyses", "compare-loops", "prove"]
    subprocess.run(["ninja", "-C", str(folder), f"-j{jobs}", *targets], check=True)
    return mutants


def first_failure(folder: Path, mutant: int, tests: list[str]) -> str | None:
    (folder / "mutant").write_text(str(mutant))
    for test in tests:
        lit = [str(folder / "test/run"), "-j1", "--max-failures=1", str(folder / "test" / test)]
        done = subprocess.run(lit, capture_output=True, text=True)
        if failed := re.search(r"^FAIL: Froe :: (\S+)", done.stdout, re.M):
            return failed[1]
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
    return None


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=ROOT / "build-mutants")
    parser.add_argument("--jobs", type=int, default=2, help="for the build")
    parser.add_argument("--only", default="", help="a pattern for the mutants' kinds or places")
    parser.add_argument("--tests", nargs="+", default=TESTS, help="paths under test/")
    options = parser.parse_args()
    folder = options.folder.resolve()

    mutants = build(folder, options.jobs)
    if failed := first_failure(folder, -1, options.tests):
        sys.exit(f"{failed} fails without any mutant")
    chosen = [
        pair for pair in enumerate(mutants) if re.search(options.only, f"{pair[1].kind} {pair[1].place}")
    ]
    survivors = 0
    for number, mutant in chosen:
        failed = first_failure(folder, number, options.tests)
        survivors += not failed
        print(f"{mutant.kind:13}{mutant.place:18}{mutant.call:61}{failed or 'SURVIVES'}", flush=True)
    print(f"{len(chosen) - survivors} of {len(chosen)} mutants break a test")
    return bool(survivors)


if __name__ == "__main__":
    sys.exit(main())
