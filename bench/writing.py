"""How the time to write a glTF grows with its pieces."""

from collections.abc import Callable
from statistics import median

from figure import TURNS, Figure
from programs import Programs, run


def at_scale(programs: Programs) -> list[Figure]:
    figures = []
    for label, mode in (("nodes", "plain"), ("instances", "instancing")):
        turns = [
            [float(run([programs.output / "write_pieces", str(count), mode])) for count in (100_000, 1_000_000)]
            for _ in range(TURNS)
        ]
        few, many = (median(side) for side in zip(*turns, strict=True))
        detail = f"{many:.2f} s, {few:.3f} s"
        figures.append(Figure(f"Writing a million {label} / 100,000", many / few, detail, at_most=12))
    return figures


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"writing": at_scale}
