"""Signals `froe report -p`, alone or with its process group as Ctrl-C does, in mid-compilation."""

import json
import os
import signal
import subprocess
import sys

number = signal.Signals[sys.argv[1]]
scratch = os.path.abspath(number.name)
os.mkdir(scratch)

# The compiler waits for ever to read this source.
source = number.name + ".c"
os.mkfifo(source)
with open("compile_commands.json", "w") as database:
    json.dump([{"directory": ".", "file": source, "command": "cc -O2 -c " + source}] * 50, database)

froe = subprocess.Popen(
    ["froe", "report", "-j2", "-p", ".", "-o", "out"],
    env={**os.environ, "TMPDIR": scratch},
    stderr=subprocess.PIPE,
    start_new_session=True,
    preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
)
with open(source, "w"):
    assert os.listdir(scratch)
    (os.killpg if sys.argv[2] == "group" else os.kill)(froe.pid, number)
    errors = froe.communicate()[1]
assert froe.returncode == -number, froe.returncode
assert not errors, errors
assert not os.listdir(scratch), os.listdir(scratch)
