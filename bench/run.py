"""Measures Mapwright against its speed targets. docs/performance.md gives each figure's method."""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import median

import batch
import binding
import cavern
import city
import evolution
import formation
import growth
import music
import service
import shape
import taste
import terrain
import writing
from figure import TURNS, Figure
from plot import plot
from programs import ROOT, SHARED, Programs, Sample, median_of

HAS_SHARED = (SHARED / "recipes/mine.yaml").exists()
MINE = SHARED / "recipes/mine.yaml" if HAS_SHARED else ROOT / "examples/mine.yaml"
KIT = SHARED / "kits/mine" if HAS_SHARED else ROOT / "examples/kits/mine"


def seeds_of(turn: int, count: int) -> range:
    return range(1 + turn * count, 1 + (turn + 1) * count)


def against_blender(programs: Programs) -> list[Figure]:
    samples: list[Sample] = []
    rounds: list[float] = []
    for turn in range(TURNS):
        rounds += programs.blender(KIT / "tunnel.glb", 300, 3)
        samples += programs.measure("level", MINE, seeds_of(turn, 50), "count=300")
    ours, theirs = median_of(samples, "seconds"), median(rounds)
    detail = f"Blender {1e3 * theirs:.0f} ms, Mapwright {1e3 * ours:.2f} ms"
    return [Figure("Blender's 300 bakes / a level of 300", theirs / ours, detail, at_least=30)]


def at_scale(programs: Programs) -> list[Figure]:
    small: list[Sample] = []
    large: list[Sample] = []
    for turn in range(TURNS):
        small += programs.measure("level", MINE, seeds_of(turn, 50), "count=300")
        large += programs.measure("level", MINE, seeds_of(turn, 1), "count=30000")
    few, many = 1e6 * median_of(small, "seconds") / 300, 1e6 * median_of(large, "seconds") / 30000
    peak, geometry = median_of(large, "peak_bytes") / 2**20, median_of(large, "geometry_bytes") / 2**20
    return [
        Figure("Time a piece, at 30,000 / at 300", many / few, f"{many:.1f} us, {few:.1f} us", at_most=3),
        Figure(
            "Peak memory / geometry, at 30,000", peak / geometry, f"{peak:.0f} MiB, {geometry:.0f} MiB", at_most=2
        ),
    ]


def kit_of_complexity(complexity: float) -> str:
    """Tunnels open one socket. Junctions open two, and the cap's model, as an ordinary piece, opens none."""
    weights = {"tunnel": 1 - abs(complexity - 1), "junction": max(complexity - 1, 0), "cap": max(1 - complexity, 0)}
    folder = "../kits/mine" if HAS_SHARED else "kits/mine"
    pieces = [f"{{file: {folder}/{name}.glb, weight: {weight:.3f}}}" for name, weight in weights.items()]
    pieces[1] = pieces[1].replace("}", ", start: true}")
    return f"pieces=[{', '.join(pieces)}, {{file: {folder}/cap.glb, cap: true}}]"


def by_complexity(programs: Programs) -> list[Figure]:
    points = [
        programs.measure("level", MINE, seeds_of(0, 400), "count=", "depth=10", kit_of_complexity(tenths / 10))
        for tenths in range(8, 21)
    ]
    complexities = [samples[0]["complexity"] for samples in points]
    panels = {
        title: [[scale * sample[name] for sample in samples] for samples in points]
        for title, name, scale in (
            ("Milliseconds", "seconds", 1e3),
            ("Attempts", "attempts", 1),
            ("Pieces", "pieces", 1),
        )
    }
    path = programs.output / "complexity.svg"
    path.write_text(plot("Kit complexity, at depth 10", complexities, panels))
    rows = [
        [f"{x:.1f}", *(f"{median(panel[i]):.4g}" for panel in panels.values())] for i, x in enumerate(complexities)
    ]
    print_table([["Complexity", *panels], *rows])
    print(f"Medians of 400 seeds, plotted in {path}")
    return []


def dungeon() -> tuple[Path, list[str]]:
    if HAS_SHARED:
        return SHARED / "recipes/dungeon.yaml", []
    return MINE, ["count=150", "main_path=25", "loops=4", "locks=2", "navmesh={radius: 0.4, height: 1.8}"]


def of_structure(programs: Programs) -> list[Figure]:
    """Props and markers cost the same on both sides, and so lower the ratio."""
    recipe, settings = dungeon()
    figures = []
    for label, more in (
        ("Planning the dungeon / a plain tree", []),
        ("The same, undressed", ["props=", "markers="]),
    ):
        dungeons: list[Sample] = []
        trees: list[Sample] = []
        for turn in range(TURNS):
            seeds = seeds_of(turn, 100)
            dungeons += programs.measure("plan", recipe, seeds, *settings, *more)
            trees += programs.measure("plan", recipe, seeds, *settings, *more, "main_path=", "loops=", "locks=")
        looped, plain = 1e3 * median_of(dungeons, "seconds"), 1e3 * median_of(trees, "seconds")
        figures.append(Figure(label, looped / plain, f"{looped:.2f} ms, {plain:.2f} ms", at_most=5))
    return figures


def of_posing(programs: Programs) -> list[Figure]:
    recipe, settings = dungeon()
    samples = programs.measure("pose", recipe, seeds_of(0, 9), *settings)
    one, whole = 1e3 * median_of(samples, "pose_seconds"), 1e3 * median_of(samples, "navmesh_seconds")
    return [
        Figure("Posing a room again / the whole navmesh", one / whole, f"{one:.1f} ms, {whole:.0f} ms", at_most=0.1)
    ]


def fullest_level(programs: Programs, seed: int, *settings: str) -> Sample:
    """Bisects, to within 3%, for the largest count that the planner achieves."""
    seeds, low, high = range(seed, seed + 1), 10, 1000
    while high > 1.03 * low + 1:
        count = round((low * high) ** 0.5)
        low, high = (count, high) if programs.can_plan(MINE, seed, f"count={count}", *settings) else (low, count)
    return programs.measure("volume", MINE, seeds, f"count={low}", *settings)[0]


def of_evolving(programs: Programs) -> list[Figure]:
    """Pieces alone would mislead, as small ones are easier to fit."""
    box, box_volume = "bounds={min: [-50, -15, -50], max: [50, 15, 50]}", 100 * 30 * 100
    placements = ("placement=evolve", "placement=random")
    fullest = [[fullest_level(programs, seed, box, placement) for seed in range(1, 16)] for placement in placements]
    free = [programs.measure("plan", MINE, seeds_of(0, 30), "count=300", placement) for placement in placements]
    figures = []
    for label, sides, name, scale, unit in (
        ("volume in a tight box", fullest, "volume", 100 / box_volume, "% of it"),
        ("pieces in a tight box", fullest, "pieces", 1, ""),
        ("planning 300, no box", free, "seconds", 1e3, " ms"),
    ):
        evolved, drawn = (scale * median_of(samples, name) for samples in sides)
        figures.append(
            Figure(f"Evolve / random: {label}", evolved / drawn, f"{evolved:.3g}{unit}, {drawn:.3g}{unit}")
        )
    return figures


def print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {
    "blender": against_blender,
    "scale": at_scale,
    "structure": of_structure,
    "navmesh": of_posing,
    "evolve": of_evolving,
    "complexity": by_complexity,
    **terrain.BENCHES,
    **shape.BENCHES,
    **music.BENCHES,
    **writing.BENCHES,
    **cavern.BENCHES,
    **evolution.BENCHES,
    **taste.BENCHES,
    **city.BENCHES,
    **batch.BENCHES,
    **formation.BENCHES,
    **binding.BENCHES,
    **service.BENCHES,
    **growth.BENCHES,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BENCHES, default=list(BENCHES), help="the benches to run")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a build folder that has the tests")
    arguments = parser.parse_args()
    if not HAS_SHARED:
        print(
            f"There is no {SHARED}, so the example kit stands in for the reference kit, which the targets are for."
        )
    figures = []
    try:
        for name in arguments.only:
            print(f"Measuring: {name}", flush=True)
            figures += BENCHES[name](Programs(arguments.build))
    finally:  # a bench that fails must not lose the figures before it
        if figures:
            print()
            print_table([["Figure", "Ratio", "Target", "", "Medians"], *(figure.row() for figure in figures)])


if __name__ == "__main__":
    main()
