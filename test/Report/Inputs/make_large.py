"""Prints a ranked report of 10,000 loops in a header of 67,000 lines, with a very long path."""

import json

PATH = "a/very/long/folder/" * 12 + "Huge.h"


def loop(n: int) -> dict:
    refusals = (
        [{"reason": "Unprofitable", "message": f"reason number {n}", "advice": ""}] if n % 100 == 0 else []
    )
    return {
        "file": PATH,
        "line": 6 * n + 1,
        "column": 3,
        "function": f"f{n}",
        "changes": [],
        "refusals": refusals,
        "accesses": [],
        "vectorized": False,
        "vectorizerSays": "",
        "share": {9000: 0.5, 17: 0.25}.get(n, 0),
    }


report = {"format": "froe-report", "version": 1, "measure": "time", "loops": [loop(n) for n in range(10000)]}
print(json.dumps(report | {"sources": {PATH: "\n".join(f"line {n + 1}" for n in range(67000))}}))
