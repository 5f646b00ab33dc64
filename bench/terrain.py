"""The benches of terrain."""

import json
import resource
from collections.abc import Callable
from statistics import median

from figure import TURNS, Figure
from programs import ROOT, Programs, Sample, median_of, run

ISLAND = ROOT / "bench/island.yaml"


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


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_command(programs: Programs) -> float:
    path = programs.output / "island.r16"
    start = seconds_of_children()
    run([programs.build / "mapwright", "generate", ISLAND, "--seed", "1", "--threads", "1", "-o", path])
    return seconds_of_children() - start


def against_blender(programs: Programs) -> list[Figure]:
    commands: list[float] = []
    rounds: list[float] = []
    for _ in range(TURNS):
        rounds += programs.in_blender("terrain_in_blender.py", "2")
        commands += [time_command(programs) for _ in range(15)]
    ours, theirs = median(commands), median(rounds)
    detail = f"Blender {1e3 * theirs:.0f} ms, Mapwright {1e3 * ours:.1f} ms"
    return [Figure("Blender's modifiers / a whole .r16", theirs / ours, detail, at_least=50)]


def build_heights(programs: Programs, resolution: int, *settings: str, threads: int = 1, moves: int = 0) -> Sample:
    arguments = [str(threads), str(moves), f"resolution={resolution}", *settings]
    sample: Sample = json.loads(run([programs.output / "heights", ISLAND, *arguments]))
    return sample


def of_growth(programs: Programs) -> list[Figure]:
    """A virtual machine's host now and then stalls a first touch of memory, so each side's best time counts."""
    sides = (1025, 2049, 4097, 8193)
    turns = [[build_heights(programs, side)["seconds"] / side**2 for side in sides] for _ in range(3 * TURNS)]
    times = [1e9 * min(column) for column in zip(*turns, strict=True)]
    detail = "best: " + ", ".join(f"{time:.2f} ns at {side}" for time, side in zip(times, sides, strict=True))
    return [Figure("Time a sample, at 8193 / at 1025", times[-1] / times[0], detail, at_most=1.25)]


def of_threads(programs: Programs) -> list[Figure]:
    """This needs the wall clock, to which other programs add, so each side's best time counts."""
    turns = [
        [build_heights(programs, 4097, threads=threads)["wall_seconds"] for threads in (1, 2)]
        for _ in range(5 * TURNS)
    ]
    one, two = (1e3 * min(column) for column in zip(*turns, strict=True))
    return [Figure("Terrain on one thread / on two", one / two, f"best: {one:.1f} ms, {two:.1f} ms", at_least=1.7)]


def of_live_edits(programs: Programs) -> list[Figure]:
    figures = []
    for name, erosion in (("Moving a point / a full build", "false"), ("The same, eroded", "true")):
        settings = ("step=[16, 10, 16]", f"erosion={erosion}")
        samples = [build_heights(programs, 4097, *settings, moves=9) for _ in range(TURNS)]
        edit, build = 1e3 * median_of(samples, "edit_seconds"), 1e3 * median_of(samples, "seconds")
        figures.append(Figure(name, edit / build, f"{edit:.2f} ms, {build:.0f} ms", at_most=0.05))
    return figures


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {
    "noise": of_noise,
    "heightmap": against_blender,
    "growth": of_growth,
    "threads": of_threads,
    "live": of_live_edits,
}
