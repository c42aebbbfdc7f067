"""Prints the megabytes that `froe report -p` needs for a project with smooth.c N times."""

import json
import resource
import subprocess
import sys

entry = {"directory": ".", "file": "smooth.c", "command": "cc -O2 -c smooth.c"}
with open("compile_commands.json", "w") as database:
    json.dump([entry] * int(sys.argv[1]), database)
assert b"changed, in smooth" in subprocess.check_output(["froe", "report", "-j1", "-p", "."])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
