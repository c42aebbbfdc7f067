"""Speed-ups with Froe of the generated loops that it changes: the search for loops that it slows down."""

import re
import shlex
import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from generated.batch import Batch
from generated.loop import Loop
from generated.writer import LARGEST_SIZE, SMALLEST_SIZE, generate
from measure import Failure, Settings, Table, execute, ratio

ROUNDS = 11
SIZES = [4, 64, 1024]
LOOPS_PER_BATCH = 50
# A case that is slow, or within MARGIN of it, is measured again for longer, with its code at each of
# these offsets in a cache line.
MARGIN = 0.05
OFFSETS = [0, 16, 32, 48]
PERCENTILES = [0, 1, 5, 25, 50, 75, 95]
WORST_SHOWN = 10


def threshold(size: int) -> float:
    """A speed-up below this is a slow-down. A short loop may pay for the tests at its entry."""
    return 0.9 if size >= 64 else 0.7


@dataclass
class Case:
    """A changed loop at one size. Each measurement is the times without Froe and with it, by round."""

    loop: Loop
    label: str
    size: int
    measurements: list[tuple[list[float], list[float]]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.loop.name}/{self.label}/{self.size}"

    @property
    def speed_up(self) -> float:
        return statistics.geometric_mean(ratio(stock, froe) for stock, froe in self.measurements)

    @property
    def is_slow(self) -> bool:
        return self.speed_up < threshold(self.size)

    @property
    def is_doubtful(self) -> bool:
        return self.speed_up < threshold(self.size) + MARGIN

    def figures(self) -> dict[str, float]:
        stock_ns = statistics.geometric_mean(statistics.median(stock) for stock, _ in self.measurements)
        return {"froe": self.speed_up, "stock ns": stock_ns, "froe ns": stock_ns / self.speed_up}


def seed_in(name: str) -> int | None:
    match = re.fullmatch(r"(?:loop_)?(\d+)", name)
    return int(match[1]) if match else None


def selected_loops(settings: Settings) -> list[Loop]:
    """A name is a loop's, or else a kind that every selected loop must have."""
    seeds = [seed for name in settings.names if (seed := seed_in(name)) is not None]
    kinds = {name for name in settings.names if seed_in(name) is None}
    loops = map(generate, dict.fromkeys(seeds or settings.seeds))
    return [loop for loop in loops if kinds <= set(loop.kinds)]


def selected_sizes(settings: Settings) -> list[int]:
    if not settings.size:
        return SIZES
    if not settings.size.isdecimal() or not SMALLEST_SIZE <= int(settings.size) <= LARGEST_SIZE:
        raise SystemExit(f"--size must be from {SMALLEST_SIZE} to {LARGEST_SIZE} for generated loops")
    return [int(settings.size)]


def time_cases(batch: Batch, cases: list[Case], rounds: int, offset: int, table: Table) -> list[Case]:
    """Adds a measurement to each case, and returns those that did not fail."""
    lines = batch.run([(case.loop.name, case.size) for case in cases], rounds, offset)
    passed = []
    for case, line in zip(cases, lines, strict=True):
        if "failed: " in line:
            table.fail(case.name, Failure(line.partition("failed: ")[2]))
            continue
        times = [float(word) for word in line.split()]
        case.measurements.append((times[::2], times[1::2]))
        passed.append(case)
    return passed


def measure(batch: Batch, sizes: list[int], table: Table) -> list[Case]:
    """Compares the results of every loop, and times those that Froe changed."""
    changed, rounds = batch.changed(), batch.settings.rounds
    cases = [Case(loop, batch.label, size) for loop in batch.loops for size in sizes]
    time_cases(batch, [case for case in cases if case.loop.name not in changed], 0, 0, table)
    timed = time_cases(batch, [case for case in cases if case.loop.name in changed], rounds, 0, table)
    # A loop that was asked for by name is always measured with care.
    named = any(seed_in(name) is not None for name in batch.settings.names)
    settled = [case for case in timed if not (named or case.is_doubtful)]
    doubtful = [Case(case.loop, case.label, case.size) for case in timed if named or case.is_doubtful]
    for offset in OFFSETS:
        doubtful = time_cases(batch, doubtful, rounds + rounds // 2, offset, table)
    return settled + doubtful


def distribution(cases: list[Case]) -> dict[str, float]:
    speed_ups = sorted(case.speed_up for case in cases)
    figures: dict[str, float] = {"changed": len(cases), "slow": sum(case.is_slow for case in cases)}
    if cases:
        figures["mean"] = statistics.geometric_mean(speed_ups)
        figures |= {f"{p}%" if p else "worst": speed_ups[len(cases) * p // 100] for p in PERCENTILES}
    return figures


def print_worst(title: str, cases: list[Case]) -> None:
    print(f"{title}: speed-up, and nanoseconds a call without Froe and with it")
    for case in sorted(cases, key=lambda case: case.speed_up)[:WORST_SHOWN]:
        speed_up, stock_ns, froe_ns = case.figures().values()
        about = "; ".join(filter(None, [" ".join(case.loop.kinds), case.loop.arguments()]))
        print(f"  {case.loop.name:10}{speed_up:6.2f}{stock_ns:9.1f}{froe_ns:9.1f}  {about}")
    print()


def print_slow_kinds(cases: list[Case]) -> None:
    changed = {case.loop.name: case.loop for case in cases}
    slow = {case.loop.name for case in cases if case.is_slow}
    by_kind: dict[str, list[bool]] = {}
    for name, loop in changed.items():
        for kind in loop.kinds:
            by_kind.setdefault(kind, []).append(name in slow)
    ranked = sorted(by_kind.items(), key=lambda item: -statistics.mean(item[1]))[:WORST_SHOWN]
    if shares := [f"{kind} {sum(slows)}/{len(slows)}" for kind, slows in ranked if any(slows)]:
        print(f"Kinds with the largest share of slow loops: {', '.join(shares)}\n")


def report(groups: dict[str, list[Case]], loop_count: int, table: Table) -> None:
    for title, cases in groups.items():
        if cases:
            print_worst(title, cases)
        for case in cases:
            table.rows[case.name] = {**case.figures(), "alignments": len(case.measurements)}
            table.details[case.name] = {"kinds": case.loop.kinds, "arguments": case.loop.arguments()}
    print_slow_kinds([case for cases in groups.values() for case in cases])

    summary = {title: distribution(cases) for title, cases in groups.items()}
    table.rows |= summary
    print(
        f"{f'{loop_count} loops':16}" + "".join(f"{column:>8}" for column in max(summary.values(), key=len))
    )
    for title, figures in summary.items():
        print(
            f"{title:16}" + "".join(f"{f:8}" if isinstance(f, int) else f"{f:8.2f}" for f in figures.values())
        )
    print(f"Slow is under {threshold(64)}, or {threshold(4)} below size 64. The mean is geometric.")


def run(settings: Settings, table: Table) -> None:
    loops, sizes = selected_loops(settings), selected_sizes(settings)
    batches = [
        Batch(loops[first : first + LOOPS_PER_BATCH], label, shlex.split(flags), settings)
        for label, flags in settings.flag_sets.items()
        for first in range(0, len(loops), LOOPS_PER_BATCH)
    ]
    groups: dict[str, list[Case]] = {f"{label}/{size}": [] for label in settings.flag_sets for size in sizes}

    def for_each_batch(step: Callable[[Batch], None]) -> list[Batch]:
        """Returns the batches for which the step did not fail."""

        def succeeds(batch: Batch) -> bool:
            try:
                step(batch)
            except (Failure, OSError) as failure:
                table.fail(f"{batch.name}/{batch.label}", Failure(failure))
                return False
            return True

        with ThreadPoolExecutor(settings.jobs) as pool:
            return [batch for batch, good in zip(batches, pool.map(succeeds, batches), strict=True) if good]

    def collect(batch: Batch) -> None:
        for case in measure(batch, sizes, table):
            groups[f"{case.label}/{case.size}"].append(case)

    # Nothing is timed until the compilers have finished.
    if settings.builds:
        batches = for_each_batch(lambda batch: batch.build(execute([settings.clang, "--version"])))
    if settings.runs and for_each_batch(collect):
        report(groups, len(loops), table)
