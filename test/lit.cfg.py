"""Runs each test's RUN lines with Froe's programs and LLVM 22's tools first on the path."""
# ruff: noqa: F821 (lit supplies `config`)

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

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.froe_build, "bin"), config.llvm_tools, os.environ["PATH"]]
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
    if not shutil.which(command[0]):
        return ""
    return subprocess.run(command, capture_output=True, text=True).stdout


# What a test may name after REQUIRES. With --param=complete, each must be there.
programs = ["autoreconf", "ccache", "chromium", "distccd", "dpkg-shlibdeps", "flang", "man", "meson", "ruby"]
programs += ["aarch64-linux-gnu-gcc", "i686-linux-gnu-gcc", "qemu-aarch64", "qemu-i386", "valgrind"]
installed = {name: shutil.which(name, path=config.environment["PATH"]) for name in programs}
installed["rustc"] = "LLVM version: 22." in output_of("rustc", "-vV")
# perf may be installed and yet forbidden, as in many containers, so `complete` does not ask for it.
if "works" in output_of("perf", "record", "-q", "-N", "-e", "cpu-clock", "-o", os.devnull, "echo", "works"):
    config.available_features.add("perf")
installed["cython"] = output_of(sys.executable, "-c", "import Cython, setuptools; print(1)")
config.available_features.update(name for name, found in installed.items() if found)
config.available_features.add(platform.machine())
if "complete" in lit_config.params and not all(installed.values()):
    lit_config.fatal("not installed: " + ", ".join(name for name, found in installed.items() if not found))
with open("/proc/cpuinfo") as processors:
    config.available_features.update({"fma"} & set(processors.read().split()))

plugin = shlex.quote(os.path.join(config.froe_build, "lib", "libFroe.so"))
# Without assertions, LLVM's own checks of cached analyses do nothing.
checker = shlex.quote(os.path.join(config.froe_build, "lib", "libCheckAnalyses.so"))
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin={plugin} -load-pass-plugin={checker} -verify-each"),
    ("%plugin", plugin),
    ("%runtime", shlex.quote(config.sanitizer_runtime)),
    ("%python", shlex.quote(sys.executable)),
    ("%source", shlex.quote(config.froe_source)),
    ("%build", shlex.quote(config.froe_build)),
]
