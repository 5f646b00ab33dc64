"""The benches of shapes."""

import json
from collections.abc import Callable

from figure import TURNS, Figure
from programs import ROOT, Programs, Sample, median_of, run

SHAPES = ROOT / "examples/shapes"


def of_examples(programs: Programs) -> list[Figure]:
    figures = []
    for name in ("rock", "tree", "gun", "creature"):
        samples = programs.measure("level", SHAPES / f"{name}.yaml", range(1, 21))
        detail = f"{median_of(samples, 'triangles'):.0f} triangles"
        figures.append(Figure(f"Milliseconds for a {name}", 1e3 * median_of(samples, "seconds"), detail))
    return figures


def of_edits(programs: Programs) -> list[Figure]:
    figures = []
    for name, recipe, edit in (
        ("Painting the gear / making it", "gear.yaml", "set nodes.gear.color.to=red"),
        ("Changing a gun's sight / making it", "gun.yaml", "set values.sight=1"),
    ):
        samples: list[Sample] = [
            json.loads(run([programs.output / "reshape", SHAPES / recipe, edit])) for _ in range(TURNS)
        ]
        editing, making = median_of(samples, "edit_seconds"), median_of(samples, "make_seconds")
        figures.append(Figure(name, editing / making, f"{1e3 * editing:.1f} ms, {1e3 * making:.1f} ms"))
    return figures


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"shapes": of_examples, "shape-edits": of_edits}
