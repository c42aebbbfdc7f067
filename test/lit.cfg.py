"""Runs each test's RUN lines with Froe's programs and the tools of its LLVM first on the path."""
# ruff: noqa: F821 (lit supplies `config`)

import glob
import os
import platform
import shlex
import shutil
import subprocess
import sys

import lit.formats

config.name = "Froe"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".c", ".cpp", ".rs", ".test"]
config.excludes = ["Inputs", "Programs"]
config.test_source_root = os.path.join(config.froe_source, "test")
config.test_exec_root = os.path.join(config.froe_build, "test")

# flang's driver was once called flang-new. conda-forge keeps FileCheck in libexec.
aliases = os.path.join(config.test_exec_root, "bin")
os.makedirs(aliases, exist_ok=True)
if (flang := shutil.which("flang-new", path=config.llvm_tools)) and not shutil.which("flang", path=aliases):
    os.symlink(flang, os.path.join(aliases, "flang"))
llvm_path = os.pathsep.join([config.llvm_tools, f"{config.llvm_tools}/../libexec/llvm", aliases])
config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.froe_build, "bin"),
        llvm_path,
        os.path.join(config.froe_source, ".tools", f"rust-{config.llvm}", "bin"),
        os.environ["PATH"],
    ]
)
config.environment["HOME"] = os.path.expanduser("~")
for name in ("CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

if config.sanitizer_runtime:
    config.available_features.add("sanitized")
    config.environment["LD_PRELOAD"] = config.sanitizer_runtime
    # LLVM's own libraries are not instrumented: they leak at exit, and do not unpoison what
    # Froe's copies of their allocators and containers have poisoned.
    options = ["detect_leaks=0", "allow_user_poisoning=0", "detect_container_overflow=0"]
    # rustc has a malloc of its own. Its tests unset LD_PRELOAD, which leaves every check but
    # those of the heap.
    options += ["verify_asan_link_order=0"]
    config.environment["ASAN_OPTIONS"] = ":".join(options)


def output_of(*command):
    if not (program := shutil.which(command[0], path=config.environment["PATH"])):
        return ""
    return subprocess.run([program, *command[1:]], capture_output=True, text=True).stdout


# What a test may name after REQUIRES. With --param=complete, each must be there.
programs = ["autoreconf", "ccache", "chromium", "distccd", "dpkg-shlibdeps", "man", "meson", "ruby"]
programs += ["aarch64-linux-gnu-gcc", "i686-linux-gnu-gcc", "qemu-aarch64", "qemu-i386", "valgrind"]
installed = {name: shutil.which(name, path=config.environment["PATH"]) for name in programs}
installed["flang"] = shutil.which("flang", path=llvm_path)
installed["rustc"] = f"LLVM version: {config.llvm}." in output_of("rustc", "-vV")
# perf may be installed and yet forbidden, as in many containers, so `complete` does not ask for it.
if "works" in output_of("perf", "record", "-q", "-N", "-e", "cpu-clock", "-o", os.devnull, "echo", "works"):
    config.available_features.add("perf")
installed["cython"] = output_of(sys.executable, "-c", "import Cython, setuptools; print(1)")
config.available_features.update(name for name, found in installed.items() if found)
config.available_features.add(platform.machine())
if config.llvm_tools.startswith("/usr/lib/llvm-"):
    config.available_features.add("debian-llvm")
# A test that cannot apply to a version says why, and names it as in `UNSUPPORTED: llvm-before-N`.
with open(os.path.join(config.froe_source, "cmake", "llvm-versions.txt")) as table:
    versions = [line.split()[0] for line in table if line[0].isdigit()]
config.available_features.update(
    f"llvm-before-{later}" for later in versions if int(later) > int(config.llvm)
)
# A build for another version, as `make LLVM=N` leaves.
other_builds = [
    folder
    for folder in sorted(glob.glob(os.path.join(glob.escape(config.froe_source), "build*")))
    if "sanitize" not in os.path.basename(folder)
    and os.path.exists(f"{folder}/bin/froe")
    and f"(LLVM {config.llvm}." not in output_of(f"{folder}/bin/froe", "--version")
]
if other_builds:
    config.available_features.add("other-llvm")
    config.substitutions.append(("%other-build", shlex.quote(other_builds[0])))
if "complete" in lit_config.params and not all(installed.values()):
    lit_config.fatal("not installed: " + ", ".join(name for name, found in installed.items() if not found))
with open("/proc/cpuinfo") as processors:
    config.available_features.update({"fma"} & set(processors.read().split()))

plugin = shlex.quote(os.path.join(config.froe_build, "lib", "libFroe.so"))
# Without assertions, LLVM's own checks of cached analyses do nothing.
checker = shlex.quote(os.path.join(config.froe_build, "lib", "libCheckAnalyses.so"))
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin={plugin} -load-pass-plugin={checker} -verify-each"),
    # For -mllvm, older versions of clang need the plugin before they would load it as a pass.
    ("%load", f"-fpass-plugin={plugin} -fplugin={plugin}"),
    ("%plugin", plugin),
    ("%llvm", config.llvm),
    ("%oldest", versions[-1]),
    ("%newest", versions[0]),
    ("%runtime", shlex.quote(config.sanitizer_runtime)),
    ("%python", shlex.quote(sys.executable)),
    ("%source", shlex.quote(config.froe_source)),
    ("%build", shlex.quote(config.froe_build)),
]
