"""What the tests of the engine share."""
# ruff: noqa: F821 (lit supplies `config`)

import os
import shlex

inputs = os.path.join(config.test_source_root, "Steady", "Inputs")
config.substitutions[:0] = [
    ("%compare", f"%python {shlex.quote(os.path.join(inputs, 'compare.py'))} %plugin %t"),
    ("%clang", f"clang %load -I{shlex.quote(inputs)}"),
]
