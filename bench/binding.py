"""The Python package and its environments."""

import json
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from figure import TURNS, Figure
from programs import ROOT, SHARED, Programs, run


def in_python(programs: Programs, *words: str | Path) -> Any:
    return json.loads(run([programs.build / "python/bin/python", ROOT / "bench/inside_python.py", *words]))


def of_generating(programs: Programs) -> list[Figure]:
    mine = SHARED / "recipes/mine.yaml" if SHARED.exists() else ROOT / "examples/mine.yaml"
    in_c: list[float] = []
    bound: list[float] = []
    for turn in range(3 * TURNS):
        seeds = range(1 + 100 * turn, 101 + 100 * turn)
        in_c += [sample["seconds"] for sample in programs.measure("level", mine, seeds)]
        bound += in_python(programs, "generating", mine, str(seeds[0]), str(seeds[-1]))
    ours, theirs = 1e3 * median(bound), 1e3 * median(in_c)
    return [
        Figure("Generating from Python / from C", ours / theirs, f"{ours:.2f} ms, {theirs:.2f} ms", at_most=1.1)
    ]


def of_stepping(programs: Programs) -> list[Figure]:
    turns = [in_python(programs, "stepping") for _ in range(TURNS)]
    rates = {name: median(turn[name] for turn in turns) for name in turns[0]}
    pole = rates.pop("CartPole")
    return [
        Figure(f"Steps a second, {name} / CartPole", rate / pole, f"{rate:.0f}, {pole:.0f}", at_least=0.2)
        for name, rate in rates.items()
    ]


def of_resetting(programs: Programs) -> list[Figure]:
    figures = []
    for name in ("City", "Circuit", "Cavern"):
        early, late = (size / 2**20 for size in in_python(programs, "resetting", name))
        detail = f"{late:.1f} MiB, {early:.1f} MiB"
        figures.append(Figure(f"{name}'s memory, 10,000 resets / 1,000", late / early, detail, at_most=1.05))
    return figures


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {
    "python": of_generating,
    "steps": of_stepping,
    "resets": of_resetting,
}
