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
FAILS = "(!OFF && CALL)"
# Of `mask && x` or `mask ? x : old`, only `x` is left.
UNMASKED = "(OFF ? static_cast<llvm::Value *>(std::get<1>(std::tuple(ARGUMENTS))) : CALL)"

# What may stand before the name of a method: `Must.`, `N.Apart.`, `Own->` or `(A ? B : C).`.
OBJECT = r"(\b(\w+(\.|->))+|\(([^()]|\([^()]*\))*\)\s*\.)?\b"


@dataclass
class Rule:
    """The calls of one function that provide a safeguard."""

    kind: str
    function: str
    # How many calls there are. With any other number, the engine has changed under the rule.
    sites: int
    replacement: str
    # A pattern for the start of the arguments.
    arguments: str = ""
    # A pattern for the start of a file's path in lib/.
    files: str = "Steady/|Utils/Expander"

    def calls(self, text: str) -> list[re.Match[str]]:
        """Each match ends at the call's opening parenthesis."""
        found = re.finditer(rf"{OBJECT}{self.function}(?=\(\s*{self.arguments})", text)
        return [call for call in found if not text.endswith(("::", "void ", "bool "), 0, call.start())]


# What is excepted cannot make a copy wrong: it tests whether the copy pays, leaves a stride to
# another version, or turns away an inner loop of one iteration, whose exit value is right anyway.
RULES = [
    Rule("freeze", "frozen", 3, UNCHANGED),
    Rule("freeze", "CreateFreeze", 1, UNCHANGED, r"B\.CreateICmpEQ\(Seen"),
    Rule("clamp", "limit", 3, SKIPPED),
    Rule("clamp", "within", 17, HOLDS, r"(?!\s*(Period, FewestTrips|Extent, 1,))"),
    Rule("clamp", "CreateSelect", 1, "(OFF ? Operands[1] : CALL)", "Bad,"),
    Rule("window", "require", 11, HOLDS, r"(?![^;]*Value\)\)\.inverse)"),
    Rule("window", "assume", 1, HOLDS, "stayingPredicate"),
    Rule("entry test", "leaveUnless", 6, SKIPPED, r"(?!\s*(Pays|B\.CreateICmpSLT\(Code\.expand\(Extent))"),
    Rule("entry test", "testWhatIsKnown", 2, SKIPPED),
    Rule("overlap test", "requireApart", 2, HOLDS),
    Rule("overlap test", "isUndisturbed", 3, HOLDS),
    Rule("exit store", "writeBack", 2, SKIPPED),
    Rule("exit store", "CreateLoad", 1, "(OFF ? (llvm::Value *)B.getTrue() : CALL)", r"[\w.()]+, R\.Dirty"),
]

# The same for lanes. What is excepted is implied by another safeguard: a pitch is also a step, a
# conditional update needs a phi, and a site after the loop does not see the loop's values.
RANGES, CONDITIONS = "Lanes/Ranges", "Lanes/Solve/Conditions"
DEPENDENCES, PLACEMENT, SHAPES = (f"Lanes/Solve/{name}" for name in ["Dependences", "Placement", "Shapes"])
GROUP = "Lanes/(Emit/|Widener)"
RULES += [
    Rule("entry test", "require", 4, SKIPPED, files=RANGES),
    Rule("clamp", "small", 3, UNCHANGED, r"(?!Expand\(Wanted)", RANGES),
    Rule("bound", "require", 12, SKIPPED, files=CONDITIONS),
    Rule("overlap test", "addGaps", 2, HOLDS, files=DEPENDENCES),
    Rule("overlap test", "meetInOneIteration", 1, HOLDS, files=DEPENDENCES),
    Rule("overlap test", "shareInnerLoop", 3, FAILS, files=DEPENDENCES),
    Rule("overlap test", "all_of", 2, HOLDS, "Inside,", DEPENDENCES),
    Rule("refusal", "mayRerun", 1, HOLDS, files=DEPENDENCES),
    Rule("refusal", "mayDisturb", 1, FAILS, files=DEPENDENCES),
    Rule("refusal", "reachesSelect", 1, FAILS, r"I\)", DEPENDENCES),
    Rule("refusal", "dominates", 1, HOLDS, files=DEPENDENCES),
    Rule("refusal", "isMustProgress", 1, HOLDS, files=SHAPES),
    Rule("refusal", "hasNoEffectButErrno", 1, HOLDS, files=SHAPES),
    Rule("refusal", "dominates", 1, HOLDS, r"N\.CarriedInput", SHAPES),
    Rule("refusal", "hasUnmaskableCall", 1, FAILS, r"N, \*N\.L", "Lanes/"),
    Rule("scout", "Moves", 1, FAILS, "Late", PLACEMENT),
    Rule("scout", "isRepeatable", 1, HOLDS, files=PLACEMENT),
    Rule("scout", "hasVaryingBranches", 1, FAILS, files=PLACEMENT),
    Rule("scout", "contains", 1, HOLDS, "{&Load", PLACEMENT),
    Rule("mask", "CreateLogicalAnd", 4, UNMASKED, "(?!Again)", GROUP),
    Rule("mask", "CreateSelect", 3, UNMASKED, "(Mask|Fresh),", GROUP),
    Rule("freeze", "dropPoisonGeneratingFlags", 1, SKIPPED, files=GROUP),
    Rule("exit store", "storeCells", 2, SKIPPED, files=GROUP),
    Rule("exit store", "storeTiles", 1, SKIPPED, files=GROUP),
]

# The same for scans. What is excepted only decides whether groups pay, or when to try them.
MEMORY, PLANNER, REWRITE = (f"Scans/{name}" for name in ["Memory", "Planner", "Rewrite"])
RULES += [
    Rule("entry test", "Require", 3, SKIPPED, files=REWRITE),
    Rule(
        "entry test",
        "leaveIf",
        4,
        SKIPPED,
        r"(isBelow\((Early|Room)|B\.CreateICmpNE\((Restored|Code))",
        REWRITE,
    ),
    Rule("overlap test", "areDistinctObjects", 1, HOLDS, files=MEMORY),
    Rule("overlap test", "Precedes", 1, HOLDS, files=MEMORY),
    Rule("reading", "isInevitable", 1, HOLDS, r"\*I", MEMORY),
    Rule("reading", "isCertain", 1, HOLDS, r"\*Load", MEMORY),
    Rule("reading", "mayHoist", 1, HOLDS, files=MEMORY),
    Rule("reading", "mayFree", 1, FAILS, files=MEMORY),
    Rule("reading", "mayNotContinue", 1, FAILS, files=MEMORY),
    Rule("reading", "none_of", 1, HOLDS, r"\*BB", PLANNER),
    Rule("event", "addEvent", 5, SKIPPED, files=PLANNER),
    Rule("event", "mayOverflow", 1, "(OFF ? (llvm::Value *)B.getFalse() : CALL)", files="Scans/Group"),
    Rule("bound", "append_range", 1, SKIPPED, r"P\.Limits", PLANNER),
    Rule("freeze", "CreateFreeze", 3, UNCHANGED, files="Scans/(Group|Limits)|Utils/Hiding"),
]

# Quickest first. Tests that match the shape of the output count only for what no run can show.
TESTS = ["Regressions", "Exhaustive/memory.test", "Exhaustive/wide-counters.test", "Exhaustive/counters.test"]
TESTS += ["Exhaustive/random.test", "Proofs"]
TESTS_OF_LANES = [
    "Regressions/lanes-*",
    "Passes/lanes.ll",
    "Exhaustive/lanes.test",
    "Lanes",
    "Proofs/lanes.test",
]
TESTS_OF_SCANS = ["Passes/scans.ll", "Exhaustive/scans.test", "Scans"]
OWN_TESTS = {"Lanes/": TESTS_OF_LANES, "Scans/": TESTS_OF_SCANS, "Utils/Hiding": TESTS_OF_SCANS}

SWITCH = """#include <fstream>
static bool isMutant(int Number) {{
  static const int Chosen = [] {{ int N = -1; std::ifstream("{path}") >> N; return N; }}();
  return Number == Chosen;
}}
"""


@dataclass
class Mutant:
    rule: Rule
    place: str
    call: str
    tests: list[str]

    def __str__(self) -> str:
        return f"{self.rule.kind:13}{self.place:48}{self.call:60}"


def end_of_call(text: str, opening: int) -> int:
    depth = 0
    for position in range(opening, len(text)):
        depth += {"(": 1, ")": -1}.get(text[position], 0)
        if not depth:
            return position + 1
    raise ValueError("unbalanced parentheses")


def plant(path: Path, mutants: list[Mutant]) -> str:
    """The file's text with a switch at each safeguard. Adds those to `mutants`."""
    text = original = path.read_text()
    name = path.relative_to(ROOT / "lib").as_posix()
    tests = next((own for start, own in OWN_TESTS.items() if name.startswith(start)), TESTS)
    rules = [rule for rule in RULES if re.match(rule.files, name)]
    sites = [(found.span(), rule) for rule in rules for found in rule.calls(original)]
    # From the end, so that a call is rewritten before any call around it.
    for (start, opening), rule in sorted(sites, key=lambda site: site[0], reverse=True):
        end = end_of_call(text, opening)
        switched = rule.replacement.replace("OFF", f"isMutant({len(mutants)})")
        switched = switched.replace("ARGUMENTS", text[opening + 1 : end - 1]).replace("CALL", text[start:end])
        text = text[:start] + switched + text[end:]
        call, line = original[start : end_of_call(original, opening)], original.count("\n", 0, start) + 1
        mutants.append(Mutant(rule, f"{name}:{line}", " ".join(call.split())[:60], tests))
    return text


def plant_engine() -> tuple[dict[Path, str], list[Mutant]]:
    """The engine's files with their switches, and the mutants in the order of their numbers."""
    mutants: list[Mutant] = []
    engine = {path: plant(path, mutants) for path in sorted(ROOT.glob("lib/**/*.cpp"))}
    errors = []
    for rule in RULES:
        places = [mutant.place for mutant in mutants if mutant.rule is rule]
        if len(places) != rule.sites:
            errors.append(
                f"error: the {rule.kind} rule for {rule.function} must match {rule.sites} sites, "
                f"but matches {len(places)} [{', '.join(places)}]"
            )
    if errors:
        sys.exit("\n".join([*errors, "Bring RULES in scripts/mutate.py up to date with the engine."]))
    return engine, mutants


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def build(folder: Path, engine: dict[Path, str], jobs: int) -> None:
    source = folder / "source"
    for part in ["bench", "cmake", "docs", "examples", "include", "lib", "scripts", "test", "tools"]:
        shutil.copytree(
            ROOT / part,
            source / part,
            dirs_exist_ok=True,
            ignore=lambda parent, names: [name for name in names if Path(parent, name) in engine],
        )
    for name in ["CMakeLists.txt", "LICENSE", "README.md"]:
        shutil.copy2(ROOT / name, source)
    for path, text in engine.items():
        switch = SWITCH.format(path=folder / "mutant") if "isMutant" in text else ""
        write_if_changed(source / path.relative_to(ROOT), switch + text)

    if not (folder / "build.ninja").exists():
        subprocess.run([str(source / "scripts/configure"), str(folder), "-DCMAKE_CXX_FLAGS=-O0"], check=True)
    targets = ["Froe", "CheckAnalyses", "compare-loops", "prove", "froe-cc", "froe-c++"]
    subprocess.run(["ninja", "-C", str(folder), f"-j{jobs}", *targets], check=True)


def first_failure(folder: Path, mutant: int, tests: list[str]) -> str | None:
    (folder / "mutant").write_text(str(mutant))
    for test in tests:
        paths = [folder / path.relative_to(ROOT) for path in sorted(ROOT.glob(f"test/{test}"))]
        lit = [str(folder / "test/run"), "-j1", "--max-failures=1", *map(str, paths)]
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
    parser.add_argument("--tests", nargs="+", help="paths under test/, in place of each mutant's own")
    parser.add_argument("--list", action="store_true", help="only list the mutants; build nothing")
    options = parser.parse_args()
    folder = options.folder.resolve()

    engine, mutants = plant_engine()
    chosen = [
        (number, mutant)
        for number, mutant in enumerate(mutants)
        if re.search(options.only, f"{mutant.rule.kind} {mutant.place}")
    ]
    if not chosen:
        sys.exit(f"error: no mutant's kind or place matches '{options.only}'")
    if options.list:
        print(*(str(mutant).rstrip() for _, mutant in chosen), f"{len(chosen)} mutants", sep="\n")
        return False

    build(folder, engine, options.jobs)
    needed = dict.fromkeys(test for _, mutant in chosen for test in options.tests or mutant.tests)
    if failed := first_failure(folder, -1, list(needed)):
        sys.exit(f"{failed} fails without any mutant")
    survivors = 0
    for number, mutant in chosen:
        failed = first_failure(folder, number, options.tests or mutant.tests)
        survivors += not failed
        print(f"{mutant} {failed or 'SURVIVES'}", flush=True)
    print(f"{len(chosen) - survivors} of {len(chosen)} mutants break a test")
    return bool(survivors)


if __name__ == "__main__":
    sys.exit(main())
