"""The benches of road networks."""

import os
from collections.abc import Callable
from pathlib import Path
from statistics import median

from figure import TURNS, Figure
from programs import ROOT, Programs, run
from terrain import seconds_of_children

GRID = ROOT / "bench/grid.yaml"


def seconds_of(command: list[str | Path]) -> float:
    start = seconds_of_children()
    run(command)
    return seconds_of_children() - start


def megabytes_of(programs: Programs, command: list[str | Path]) -> float:
    """GNU time is small. A child of Python itself would be charged with Python's memory."""
    path = programs.output / "kilobytes.txt"
    run(["time", "--format", "%M", "--output", path, *command])
    return int(path.read_text()) / 1024


def write_grid(programs: Programs, side: int) -> list[str | Path]:
    path = programs.output / "grid.xodr"
    path.unlink(missing_ok=True)
    return [programs.build / "mapwright", "generate", GRID, "--set", f"size={side}", "--threads", "1", "-o", path]


def against_netgenerate(programs: Programs) -> list[Figure]:
    os.environ.setdefault("SUMO_HOME", "/usr/share/sumo")
    options = ["--grid", "--grid.number", "32", "--sidewalks.guess", "--opendrive-output"]
    sumo: list[str | Path] = ["netgenerate", *options, programs.output / "sumo.xodr"]
    their_times: list[float] = []
    our_times: list[float] = []
    for _ in range(TURNS):
        their_times.append(seconds_of(sumo))
        our_times += [seconds_of(write_grid(programs, 32)) for _ in range(9)]
    theirs, ours = 1e3 * median(their_times), 1e3 * median(our_times)
    their_memory, our_memory = megabytes_of(programs, sumo), megabytes_of(programs, write_grid(programs, 32))
    times = f"{theirs:.0f} ms, {ours:.1f} ms"
    memories = f"{our_memory:.0f} MB, {their_memory:.0f} MB"
    return [
        Figure("netgenerate / a whole 32 x 32 .xodr", theirs / ours, times, at_least=20),
        Figure("Its memory / netgenerate's", our_memory / their_memory, memories, at_most=1),
    ]


def of_growth(programs: Programs) -> list[Figure]:
    """A virtual machine's host now and then stalls a first touch of memory, so each side's best time counts."""
    sides = (320, 32)
    turns = [[seconds_of(write_grid(programs, side)) / side**2 for side in sides] for _ in range(TURNS)]
    large, small = (1e6 * min(column) for column in zip(*turns, strict=True))
    detail = f"best: {large:.1f} us, {small:.1f} us"
    return [Figure("Time a junction, at 320 x 320 / at 32 x 32", large / small, detail, at_most=1.5)]


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"opendrive": against_netgenerate, "junctions": of_growth}
