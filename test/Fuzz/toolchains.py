"""Builds a translation unit of generated programs: stock, with Froe, or unoptimized as the reference."""

import os
import shutil

from fuzz import BUILDS, INPUTS, UNDEFINED, changes_in, run


class BuildError(Exception):
    pass


def run_compiler(*command, build=None):
    environment = {"FROE_OPTIONS": " ".join([*BUILDS.get(build, []), os.environ.get("FROE_OPTIONS", "")])}
    done = run(*command, env={**os.environ, **environment, "RUSTC_BOOTSTRAP": "1"})
    if done.returncode:
        raise BuildError(f"{command[0]} ended with {done.returncode}: {done.stderr[:3000]}")


class Clang:
    def __init__(self, language, options, folder):
        self.plugin, self.folder, self.has_asan = options.plugin, folder, not options.emulator
        driver = ["clang++", "-std=gnu++20"] if language.name == "c++" else ["clang", "-std=gnu17"]
        self.clang = [*driver, "-w", "-I", INPUTS, "-ffp-contract=off", "-fuse-ld=lld", *options.flags]
        self.harness = folder / "harness.o"
        run_compiler(*self.clang, "-O1", "-x", language.name, "-c", INPUTS / "harness.c", "-o", self.harness)

    def load(self, source, variant):
        """Parses the source once for all builds, which is most of the work in C++."""
        self.source, self.level = source, ["-O2", "-O3"][variant % 2]
        aliasing = "-fno-strict-aliasing" if variant % 4 == 3 else "-fstrict-aliasing"
        unoptimized = ["-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c"]
        run_compiler(*self.clang, self.level, aliasing, *unoptimized, source, "-o", self.folder / "unit.bc")

    def build(self, build, remarks):
        flags = [self.level, self.folder / "unit.bc"]
        if build == "reference":
            sanitizers = [
                f"-fsanitize={UNDEFINED}{',address' * self.has_asan}",
                f"-fsanitize-trap={UNDEFINED}",
            ]
            flags = ["-O0", *sanitizers, self.source]
        if build in BUILDS:
            flags += [f"-fpass-plugin={self.plugin}", f"-fplugin={self.plugin}", "-fverify-intermediate-code"]
            flags += ["-foptimization-record-passes=froe", f"-foptimization-record-file={remarks}/unit.yaml"]
        run_compiler(*self.clang, *flags, self.harness, "-o", self.folder / build, build=build)


class Rustc:
    def __init__(self, language, options, folder):
        self.plugin, self.folder = options.plugin, folder
        self.rustc = ["rustc", "--edition=2021", "-Ccodegen-units=1", "-Cstrip=debuginfo", "-L", folder]
        run_compiler(*self.rustc, "-O", "--crate-type=lib", INPUTS / "program.rs", "--out-dir", folder)

    def load(self, source, variant):
        self.flags = [source, "--extern=program", f"-Coverflow-checks={['no', 'yes'][variant // 2 % 2]}"]
        self.level = [3, 2][variant % 2]

    def build(self, build, remarks):
        flags = [
            *self.flags,
            f"-Copt-level={0 if build == 'reference' else self.level}",
            "-Cdebug-assertions=no",
        ]
        if build in BUILDS:
            flags += [f"-Zllvm-plugins={self.plugin}", "-Zverify-llvm-ir"]
            flags += ["-Cremark=froe", f"-Zremark-dir={remarks}"]
        run_compiler(*self.rustc, *flags, "-o", self.folder / build, build=build)


def toolchain_for(language, options, folder):
    return (Rustc if language.name == "rust" else Clang)(language, options, folder)


def remarks_of(toolchain, build):
    """Builds the loaded unit as `build`, and returns the record of each change that Froe made."""
    folder = toolchain.folder / "remarks"
    folder.mkdir()
    try:
        toolchain.build(build, folder)
        return [record for path in folder.iterdir() for record in changes_in(path)]
    finally:
        shutil.rmtree(folder)
