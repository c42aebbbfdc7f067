"""Runs each test's RUN lines with Froe's programs and LLVM 22's tools first on the path."""
# ruff: noqa: F821 (lit supplies `config`)

import os
import shlex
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

plugin = shlex.quote(os.path.join(config.froe_build, "lib", "libFroe.so"))
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin={plugin} -verify-each -verify-dom-info -verify-loop-info"),
    ("%plugin", plugin),
    ("%python", shlex.quote(sys.executable)),
    ("%source", shlex.quote(config.froe_source)),
    ("%build", shlex.quote(config.froe_build)),
]
