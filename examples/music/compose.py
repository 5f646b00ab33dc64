"""Synthesises descent.ogg: 64 seconds at 120 beats a minute, in four sections of eight bars.

Needs NumPy and libsndfile. Usage: compose.py [OUTPUT.ogg]
"""

import ctypes
import ctypes.util
import sys
from pathlib import Path

import numpy
from numpy.typing import NDArray

Sound = NDArray[numpy.float64]

RATE = 32000
BEAT = 0.5  # seconds
BARS = 32

# As MIDI notes: A minor, F, C and G, each a bass note and a triad.
CHORDS = [(45, (57, 60, 64)), (41, (57, 60, 65)), (48, (55, 60, 64)), (43, (55, 59, 62))]

# A bar a row, of (beat, note, beats held).
TUNE: list[list[tuple[float, int, float]]] = [
    [(0, 76, 1.5), (1.5, 74, 0.5), (2, 72, 1), (3, 69, 1)],
    [(0, 72, 1.5), (1.5, 74, 0.5), (2, 77, 1), (3, 76, 1)],
    [(0, 76, 1.5), (1.5, 79, 0.5), (2, 76, 1), (3, 72, 1)],
    [(0, 74, 2), (2, 71, 1), (3, 74, 1)],
    [(0, 76, 1.5), (1.5, 79, 0.5), (2, 81, 2)],
    [(0, 81, 1), (1, 79, 1), (2, 77, 1), (3, 72, 1)],
    [(0, 76, 1.5), (1.5, 74, 0.5), (2, 72, 1), (3, 76, 1)],
    [(0, 74, 1), (1, 71, 1), (2, 69, 2)],
]

random = numpy.random.default_rng(1)


def clock(seconds: float) -> Sound:
    return numpy.arange(int(seconds * RATE), dtype=numpy.float64) / RATE


def envelope(time: Sound, rise: float, fall: float) -> Sound:
    return numpy.minimum(time / rise, 1) * numpy.minimum((time[-1] - time) / fall, 1)


def tone(note: float, time: Sound, overtones: list[float], decay: float) -> Sound:
    """Higher overtones die sooner, as a string's do."""
    angle = 2 * numpy.pi * 440 * 2 ** ((note - 69) / 12) * time
    sound = numpy.zeros_like(time)
    for number, level in enumerate(overtones, 1):
        sound += level * numpy.sin(number * angle) * numpy.exp(-decay * number**0.7 * time)
    return sound


def pad(note: int, detune: float) -> Sound:
    time = clock(4 * BEAT + 0.5)
    return tone(note + detune, time, [1, 0.4, 0.2, 0.08], 0.1) * envelope(time, 0.4, 0.6)


def bell(note: int) -> Sound:
    time = clock(1.5)
    return tone(note, time, [1, 0.2, 0, 0.25], 3) * envelope(time, 0.003, 0.2)


def pluck(note: int) -> Sound:
    time = clock(0.5)
    return tone(note, time, [1, 0.6, 0.4, 0.3, 0.2, 0.1], 6) * envelope(time, 0.003, 0.1)


def bass(note: int) -> Sound:
    time = clock(0.48 * BEAT)
    return tone(note - 12, time, [1, 0.7, 0.3, 0.15], 2) * envelope(time, 0.006, 0.04)


def lead(note: int, beats: float) -> Sound:
    time = clock(beats * BEAT + 0.05)
    wavering = time + 0.00012 * numpy.minimum(time / 0.4, 1) * numpy.sin(2 * numpy.pi * 5.5 * time)
    return tone(note, wavering, [1, 0.25, 0.35, 0.1, 0.15, 0.05, 0.06], 0.6) * envelope(time, 0.015, 0.1)


def kick() -> Sound:
    time = clock(0.3)
    turns = 48 * time + 3.5 * (1 - numpy.exp(-32 * time))
    return numpy.sin(2 * numpy.pi * turns) * numpy.exp(-11 * time) * envelope(time, 0.001, 0.05)


def snare() -> Sound:
    time = clock(0.25)
    rattle = numpy.convolve(random.uniform(-1, 1, len(time)), [0.5, 0.5], "same")
    return (rattle + 0.5 * numpy.sin(2 * numpy.pi * 185 * time)) * numpy.exp(-22 * time)


def cymbal(seconds: float) -> Sound:
    time = clock(seconds)
    return numpy.diff(random.uniform(-0.5, 0.5, len(time) + 1)) * numpy.exp(-6 * time / seconds)


class Track:
    def __init__(self) -> None:
        self.samples = numpy.zeros((int(4 * BARS * BEAT * RATE), 2))

    def add(self, beat: float, sound: Sound, gain: float, pan: float = 0) -> None:
        part = self.samples[int(beat * BEAT * RATE) :][: len(sound)]
        part += gain * sound[: len(part), None] * numpy.sqrt([1 - pan, 1 + pan])

    def add_with_echoes(self, beat: float, sound: Sound, gain: float) -> None:
        for echo, pan in enumerate((0, -0.7, 0.7)):
            self.add(beat + echo, sound, gain * 0.25**echo, pan)


def play_rhythm(track: Track, start: int, root: int, is_full: bool) -> None:
    for beat in range(4):
        track.add(start + beat, kick(), 0.8)
        track.add(start + beat, bass(root), 0.12)
        track.add(start + beat + 0.5, bass(root + 12 * (beat == 3)), 0.22)
        track.add(start + beat + 0.5, cymbal(0.16 if is_full else 0.07), 0.16, 0.3)
        if is_full and beat % 2:
            track.add(start + beat, snare(), 0.4)


def play_bar(track: Track, bar: int) -> None:
    """The sections are: bells alone, the beat, plucked strings with no beat, and everything."""
    start, section = 4 * bar, bar // 8
    root, triad = CHORDS[0 if bar == BARS - 1 else bar % 4]
    for note in triad:
        for side in (-1, 1):
            track.add(start, pad(note, 0.06 * side), (0.025, 0.03, 0.02, 0.04)[section], 0.8 * side)
    for beat, note, beats in TUNE[bar % 8]:
        if section < 2:
            track.add_with_echoes(start + beat, bell(note), 0.16)
        if section == 3:
            track.add_with_echoes(start + beat, lead(note, beats), 0.17)
    if section >= 2:
        for step in range(16):
            note = (*triad, triad[0] + 12)[step % 4] + 12
            track.add(start + step / 4, pluck(note), 0.11 if step % 4 == 0 else 0.06, 0.5 - step % 2)
    if section % 2:
        play_rhythm(track, start, root, section == 3)
    if section % 2 and bar % 8 == 0:
        track.add(start, cymbal(2.5), 0.2)


def write_ogg(path: Path, samples: Sound) -> None:
    class Info(ctypes.Structure):
        _fields_ = [("frames", ctypes.c_int64)] + [
            (name, ctypes.c_int) for name in ("rate", "channels", "format", "sections", "seekable")
        ]

    write_mode, ogg_vorbis, set_quality = 0x20, 0x200060, 0x1300
    library = ctypes.CDLL(ctypes.util.find_library("sndfile") or sys.exit("Install libsndfile1"))
    library.sf_open.restype = ctypes.c_void_p
    file = ctypes.c_void_p(library.sf_open(bytes(path), write_mode, ctypes.byref(Info(0, RATE, 2, ogg_vorbis))))
    if not file:
        sys.exit(f"{path} cannot be written")
    library.sf_command(file, set_quality, ctypes.byref(ctypes.c_double(0.1)), ctypes.sizeof(ctypes.c_double))
    for block in numpy.array_split(samples, 256):  # the encoder keeps a block on the stack
        library.sf_writef_double(file, ctypes.c_void_p(block.ctypes.data), ctypes.c_int64(len(block)))
    library.sf_close(file)


def main() -> None:
    track = Track()
    for bar in range(BARS):
        play_bar(track, bar)
    samples = track.samples * envelope(clock(4 * BARS * BEAT), 0.001, 0.8)[:, None]
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("descent.ogg")
    write_ogg(path, 0.85 * samples / abs(samples).max())


if __name__ == "__main__":
    main()
