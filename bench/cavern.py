"""The cavern's speed targets. A map's time is all of mw_generate but its meshes."""

from collections.abc import Callable
from statistics import median, quantiles

from figure import TURNS, Figure
from programs import ROOT, Programs

RECIPE = ROOT / "bench/cavern.yaml"


def seconds_of(programs: Programs, turn: int, count: int, *settings: str) -> list[float]:
    seeds = range(1 + turn * count, 1 + (turn + 1) * count)
    return [sample["seconds"] for sample in programs.measure("bare", RECIPE, seeds, *settings)]


def against_clingo(programs: Programs) -> list[Figure]:
    native: list[float] = []
    clingo: list[float] = []
    for turn in range(TURNS):
        clingo += seconds_of(programs, turn, 10, "solver=clingo")
        native += seconds_of(programs, turn, 1000)
    ours, theirs = 1e3 * median(native), 1e3 * median(clingo)
    return [Figure("A cavern by clingo / natively", theirs / ours, f"{theirs:.0f} ms, {ours:.2f} ms", at_least=200)]


def of_tail(programs: Programs) -> list[Figure]:
    """A seed's time is the median of its turns, so that the tail is of slow seeds and not of interruptions."""
    turns = [seconds_of(programs, 0, 3000) for _ in range(TURNS)]
    seconds = [median(times) for times in zip(*turns, strict=True)]
    tail, middle = 1e3 * quantiles(seconds, n=100)[-1], 1e3 * median(seconds)
    detail = f"{tail:.2f} ms, {middle:.2f} ms"
    return [Figure("A cavern's 99th percentile / median", tail / middle, detail, at_most=5)]


def at_scale(programs: Programs) -> list[Figure]:
    small: list[float] = []
    large: list[float] = []
    for turn in range(TURNS):
        small += seconds_of(programs, turn, 500, "keys=0")
        large += seconds_of(programs, turn, 5, "keys=0", "rooms=[40, 40]")
    few, many = 1e6 * median(small) / 4**2, 1e6 * median(large) / 40**2
    return [Figure("Time a room, at 40 x 40 / at 4 x 4", many / few, f"{many:.1f} us, {few:.1f} us", at_most=2)]


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {
    "clingo": against_clingo,
    "cavern-tail": of_tail,
    "cavern-scale": at_scale,
}
