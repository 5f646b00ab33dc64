"""How a batch gains from a second thread. These are wall times of the whole command, so they need two idle cores."""

import json
from collections.abc import Callable
from pathlib import Path
from statistics import median

from figure import TURNS, Figure
from programs import ROOT, Programs, run

CASES = (("caverns", ROOT / "bench/cavern.yaml", 1500), ("mines", ROOT / "examples/mine.yaml", 400))


def levels_a_second(programs: Programs, recipe: Path, count: int, threads: int) -> float:
    flags = ["--seeds", f"1..{count}", "--threads", str(threads), "--json"]
    result = json.loads(run([programs.build / "mapwright", "batch", recipe, *flags, "-o", programs.output / "batch.csv"]))
    return 1e3 * count / float(result["total_ms"])


def on_two_threads(programs: Programs) -> list[Figure]:
    programs.output.mkdir(exist_ok=True)
    figures = []
    for name, recipe, count in CASES:
        turns = [[levels_a_second(programs, recipe, count, threads) for threads in (1, 2)] for _ in range(TURNS)]
        one, two = (median(rates) for rates in zip(*turns, strict=True))
        detail = f"{two:.0f} and {one:.0f} a second"
        figures.append(Figure(f"A batch of {name}, on two threads / on one", two / one, detail, at_least=1.8))
    return figures


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"batch": on_two_threads}
