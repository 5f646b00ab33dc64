"""The benches of search: how far it beats random seeds, how it gains from threads, and what it costs itself."""

import csv
import json
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from figure import TURNS, Figure
from programs import ROOT, Programs, run

RECIPES = ROOT / "bench/scored"
GENERATORS = ("modules", "terrain", "cavern", "formation", "shape", "city")
RUNS, BUDGET = 10, 400


def searched(programs: Programs, recipe: Path, budget: int, *flags: str) -> dict[str, Any]:
    command: list[str | Path] = [programs.build / "mapwright", "search", recipe, "--budget", str(budget), "--json"]
    return dict(json.loads(run([*command, *flags])))


def best_of_seeds(programs: Programs, recipe: Path) -> list[float]:
    """For each run, the best score among as many seeds as its search has evaluations."""
    table = programs.output / "seeds.csv"
    table.parent.mkdir(exist_ok=True)
    run([programs.build / "mapwright", "batch", recipe, "--seeds", f"1..{RUNS * BUDGET}", "-o", table])
    with table.open(newline="") as rows:
        scores = [float(row["score"]) for row in csv.DictReader(rows)]
    return [max(scores[turn * BUDGET : (turn + 1) * BUDGET]) for turn in range(RUNS)]


def against_seeds(programs: Programs) -> list[Figure]:
    figures = []
    for generator in GENERATORS:
        recipe = RECIPES / f"{generator}.yaml"
        drawn = best_of_seeds(programs, recipe)
        evolved = [searched(programs, recipe, BUDGET, "--seed", str(1 + turn))["score"] for turn in range(RUNS)]
        margins = [100 * (ours / theirs - 1) for ours, theirs in zip(evolved, drawn, strict=True)]
        detail = (
            f"{median(evolved):.4g}, {median(drawn):.4g}; "
            f"margin {median(margins):+.1f}% ({min(margins):+.1f} to {max(margins):+.1f})"
        )
        wins = sum(margin > 0 for margin in margins)
        figures.append(Figure(f"Searches of {RUNS} that beat seeds: {generator}", wins, detail, at_least=9))
    return figures


def of_speed(programs: Programs) -> list[Figure]:
    figures = []
    for generator, budget in (("cavern", 4000), ("modules", 2100)):
        recipe = RECIPES / f"{generator}.yaml"
        turns = [[searched(programs, recipe, budget, "--threads", count) for count in "12"] for _ in range(TURNS)]
        one, two = (median(1e3 * budget / turn[side]["search_ms"] for turn in turns) for side in (0, 1))
        own = median(1 - alone["working_ms"] / alone["search_ms"] for alone, _ in turns)
        rates = f"{two:.0f}, {one:.0f} levels a second"
        figures.append(Figure(f"Search on two threads / on one: {generator}", two / one, rates, at_least=1.8))
        figures.append(Figure(f"Search's own time / all: {generator}", own, "", at_most=0.1))
    return figures


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"search": against_seeds, "search-speed": of_speed}
