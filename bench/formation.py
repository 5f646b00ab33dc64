"""The formation's speed target. A level's time is all of mw_generate: steps, pieces, meshes and metrics."""

from collections.abc import Callable

from figure import TURNS, Figure
from programs import ROOT, Programs, Sample, median_of

RECIPE = ROOT / "bench/formation.yaml"


def at_scale(programs: Programs) -> list[Figure]:
    """Each run is a new process, so both sizes pay for mapping their memory."""
    small: list[Sample] = []
    large: list[Sample] = []
    for _ in range(TURNS):
        for _ in range(3):
            small += programs.measure("level", RECIPE, range(1, 2), "length=10000")
        large += programs.measure("level", RECIPE, range(1, 2), "length=100000")
    assert (median_of(small, "objects"), median_of(large, "objects")) == (1e5, 1e6)
    few, many = median_of(small, "seconds"), median_of(large, "seconds")
    return [Figure("A million objects / 100,000, ten steps", many / few, f"{many:.2f} s, {few:.3f} s", at_most=12)]


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"formation": at_scale}
