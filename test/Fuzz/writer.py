"""What the generators share: random choices, indented lines, and the deletions that reduce them."""

import random
from contextlib import contextmanager


class LineWriter:
    def __init__(self, seed):
        self.rng, self.lines, self.depth = random.Random(seed), [], 1

    def any(self, *choices):
        choice = self.rng.choice(choices)
        return choice() if callable(choice) else choice

    def chance(self, percent):
        return self.rng.randrange(100) < percent

    def say(self, text):
        self.lines.append("  " * self.depth + text)

    @contextmanager
    def braces(self, head):
        self.say(head + " {")
        self.depth += 1
        yield
        self.depth -= 1
        self.say("}")


def smaller_bodies(body):
    """The body without one statement, or with a block's statements in place of the block."""
    for first, line in enumerate(body):
        if line.endswith("{"):
            last = body.index(line[: len(line) - len(line.lstrip())] + "}", first)
            yield body[:first] + body[last + 1 :]
            if not line.lstrip().startswith("for"):
                yield body[:first] + tuple(inner[2:] for inner in body[first + 1 : last]) + body[last + 1 :]
        elif line.strip() not in ("}", "TICK;"):
            yield body[:first] + body[first + 1 :]


def smallest(body, fails):
    """Deletes statements for as long as what is left fails."""
    while smaller := next(filter(fails, smaller_bodies(body)), None):
        body = smaller
    return body
