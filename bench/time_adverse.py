"""Speed-ups with Froe where its assumptions fail at run time: what its tests cost."""

from lockstep import speed_ups
from measure import HERE, Failure, Settings, Table

ROUNDS = 7


def run(settings: Settings, table: Table) -> None:
    for source in sorted((HERE / "adverse").iterdir()):
        if not settings.selects(source.stem):
            continue
        try:
            figures = speed_ups(source, [], settings)
        except Failure as failure:
            table.fail(source.stem, failure)
            continue
        for name, speed_up in figures.items():
            table.add(f"{source.stem}/{name}", {"froe": speed_up})
        table.add_mean(f"geometric mean, {source.stem}", [f"{source.stem}/{name}" for name in figures])
