"""Checks the layers of lib/ from its #include lines: layers.py LIB"""

import graphlib
import re
import sys
from pathlib import Path

# For each folder, the folders from which it includes nothing, not even through another header.
FORBIDDEN = {
    "Analysis": ["Lanes", "Steady"],
    "Utils": ["Lanes", "Steady"],
    "Lanes": ["Steady"],
    "Lanes/Emit": ["Lanes/Solve", "Lanes/Cost.h"],
    "Lanes/Solve": ["Lanes/Emit", "Lanes/Cost.h"],
    "Assist": ["Lanes", "Steady"],
    "Division": ["Lanes", "Steady"],
    "Memo": ["Lanes", "Steady"],
    "Regions": ["Lanes", "Steady/Solve", "Steady/Emit"],
    "Steady": ["Regions", "Lanes"],
    "Steady/Plan": ["Steady/Solve", "Steady/Predict", "Steady/Emit"],
    "Steady/Predict": ["Steady/Solve", "Steady/Emit"],
    "Steady/Emit": ["Steady/Solve", "Steady/Predict"],
    "Steady/Solve": ["Steady/Emit"],
}
ASSUMPTIONS = "Steady/Solve/Assumptions"


def read_includes(lib):
    """For each source file, those of `lib` that it names. All paths are relative to `lib`."""
    includes = {}
    for path in sorted(lib.rglob("*")):
        if path.suffix not in (".h", ".cpp", ".def", ".inc"):
            continue
        names = re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', path.read_text(), re.M)
        places = [(folder / name).resolve() for name in names for folder in (path.parent, lib)]
        includes[path.relative_to(lib)] = [
            place.relative_to(lib) for place in places if place.is_file() and place.is_relative_to(lib)
        ]
    return includes


def may_include(file, other):
    if file.is_relative_to(ASSUMPTIONS) and other.is_relative_to(ASSUMPTIONS):
        # An assumption may have a header of its own.
        return file.stem == other.stem
    return not any(
        file.is_relative_to(layer) and other.is_relative_to(folder)
        for layer, folders in FORBIDDEN.items()
        for folder in folders
    )


def forbidden_chains(file, includes):
    """The shortest chain of includes from `file` to each file that it must not see."""
    chains, seen = [[file]], {file}
    for chain in chains:
        for other in includes.get(chain[-1], []):
            if other in seen:
                continue
            seen.add(other)
            if may_include(file, other):
                chains.append([*chain, other])
            else:
                yield [*chain, other]


def find_errors(includes):
    for layer in [*FORBIDDEN, ASSUMPTIONS]:
        if not any(file.is_relative_to(layer) for file in includes):
            yield f"no source file in {layer}"
    for file in includes:
        for chain in forbidden_chains(file, includes):
            yield "forbidden: " + " -> ".join(map(str, chain))
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as error:
        yield "cycle: " + " -> ".join(map(str, reversed(error.args[1])))


if __name__ == "__main__":
    errors = list(find_errors(read_includes(Path(sys.argv[1]).resolve())))
    for error in errors:
        print(error)
    sys.exit(bool(errors))
