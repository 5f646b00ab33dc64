"""The benches of terrain."""

import json
from collections.abc import Callable

from figure import TURNS, Figure
from programs import Programs, Sample, median_of, run


def of_noise(programs: Programs) -> list[Figure]:
    """The target is for the last path, which is the one that this processor takes."""
    samples: list[Sample] = [json.loads(run([programs.output / "noise"])) for _ in range(TURNS)]
    theirs = median_of(samples, "stb_perlin")
    paths = [name for name in samples[0] if name != "stb_perlin"]
    return [
        Figure(
            f"stb_perlin / noise by {path}",
            theirs / median_of(samples, path),
            f"{1e3 * theirs:.0f} ms, {1e3 * median_of(samples, path):.1f} ms",
            at_least=30 if path == paths[-1] else None,
        )
        for path in paths
    ]


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {
    "noise": of_noise,
}
