"""Runs Froe on what other generators write: csmith's C, compared with -O0, and llvm-stress's IR."""

import argparse
import collections
import subprocess
import sys
import tempfile
from pathlib import Path

# Small programs, with arrays long enough for loops to be worth splitting.
CSMITH = "--max-funcs 2 --max-block-depth 4 --max-array-dim 2 --max-array-len-per-dim 24 --no-packed-struct"
# Seconds after which a reference build is taken to run for ever, and after which any other step is.
REFERENCE_LIMIT, LIMIT = 1, 120


class Failure(Exception):
    pass


def run(*command, folder, limit=LIMIT):
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", cwd=folder, timeout=limit)
    if done.returncode:
        raise Failure(f"{words[0]} ended with {done.returncode}: {done.stderr[:1500]}")
    return done


def try_csmith(seed, plugin, folder):
    run("csmith", "--seed", seed, *CSMITH.split(), "-o", "program.c", folder=folder)
    clang = ["clang", "-w", "-fuse-ld=lld", "-I/usr/include/csmith", "program.c", "-o", "program"]
    run(*clang, "-O0", folder=folder)
    try:
        expected = run("./program", folder=folder, limit=REFERENCE_LIMIT).stdout
    except subprocess.TimeoutExpired:
        return "endless"
    # Unrolling would leave few of these loops for Froe.
    clang += ["-O2", "-fno-unroll-loops", "-fverify-intermediate-code", "-Rpass=froe"]
    froe = [f"-fpass-plugin={plugin}", f"-fplugin={plugin}", "-mllvm=-froe-force"]
    remarks = run(*clang, *froe, *["-mllvm=-froe-verify"] * (seed % 4 == 3), folder=folder).stderr
    if run("./program", folder=folder).stdout != expected:
        run(*clang, folder=folder)
        if run("./program", folder=folder).stdout != expected:
            return "wrong without Froe"
        raise Failure("another checksum")
    return "changed" if "remark:" in remarks else "unchanged"


def try_stress(seed, plugin, folder):
    run("llvm-stress", f"-seed={seed}", "-size=200", "-o", "program.ll", folder=folder)
    options = [
        f"-load-pass-plugin={plugin}",
        "-passes=froe",
        "-froe-force",
        "-verify-each",
        "-pass-remarks=froe",
    ]
    remarks = run("opt", *options, "-disable-output", "program.ll", folder=folder).stderr
    return "changed" if "remark:" in remarks else "unchanged"


def main():
    generators = {"csmith": try_csmith, "llvm-stress": try_stress}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generator", choices=generators)
    parser.add_argument("--plugin", required=True, type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=20)
    options = parser.parse_args()

    tally = collections.Counter(changed=0, failed=0)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.seed, options.seed + options.count):
            try:
                tally[generators[options.generator](seed, options.plugin.resolve(), folder)] += 1
            except (Failure, subprocess.TimeoutExpired) as problem:
                print(f"{options.generator} seed {seed}: {problem}", flush=True)
                tally["failed"] += 1
    print(f"{options.generator}: " + ", ".join(f"{count} {what}" for what, count in tally.items()))
    return bool(tally["failed"])


if __name__ == "__main__":
    sys.exit(main())
