"""How a batch gains from a second thread. These are wall times, so they need two idle cores."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from figure import TURNS, Figure
from programs import ROOT, Programs, run

CASES = (("caverns", ROOT / "bench/cavern.yaml", 1500), ("mines", ROOT / "examples/mine.yaml", 1500))


def levels_a_second(programs: Programs, recipe: Path, count: int, threads: int, processes: int) -> float:
    def milliseconds(shard: int) -> float:
        flags = ["--seeds", f"1..{count}", "--threads", str(threads), "--shard", f"{shard}/{processes}", "--json"]
        table = programs.output / f"batch{shard}.csv"
        return float(
            json.loads(run([programs.build / "mapwright", "batch", recipe, *flags, "-o", table]))["total_ms"]
        )

    with ThreadPoolExecutor(processes) as pool:
        return 1e3 * count / max(pool.map(milliseconds, range(processes)))


def on_two_threads(programs: Programs) -> list[Figure]:
    """Two processes share nothing, so they show how much of a second core the machine has to give."""
    programs.output.mkdir(exist_ok=True)
    figures = []
    for name, recipe, count in CASES:
        sides = ((1, 1), (2, 1), (1, 2))
        turns = [[levels_a_second(programs, recipe, count, *side) for side in sides] for _ in range(TURNS)]
        one, two, apart = (median(rates) for rates in zip(*turns, strict=True))
        detail = f"{two:.0f} and {one:.0f} a second; two processes, {apart:.0f}"
        figures.append(Figure(f"A batch of {name}, on two threads / on one", two / one, detail, at_least=1.8))
    return figures


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"batch": on_two_threads}
