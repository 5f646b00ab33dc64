"""The speed of analysing music."""

import json
from collections.abc import Callable

from figure import TURNS, Figure
from programs import ROOT, SHARED, Programs, median_of, run

RECORDING = SHARED / "assets/music/monkeys-144bpm.ogg"


def against_decoding(programs: Programs) -> list[Figure]:
    """Analysing includes reading the file and decoding it."""
    listen, track = programs.output / "listen", programs.output / "five-minutes.ogg"
    run([listen, RECORDING if RECORDING.exists() else ROOT / "examples/music/descent.ogg", "300", track])
    samples = [json.loads(line) for line in run([listen, track, str(TURNS)]).splitlines()]
    ours, theirs = median_of(samples, "analysing"), median_of(samples, "decoding")
    detail = f"{ours:.2f} s, {theirs:.2f} s"
    return [Figure("Analysing a five-minute Ogg / decoding it", ours / theirs, detail, at_most=2)]


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"music": against_decoding}
