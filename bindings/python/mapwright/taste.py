"""Learning a taste from saved levels that are sorted into good and bad."""

from collections.abc import Iterable

from . import _views as c
from ._call import Call
from ._native import StrPath, ffi, lib


class Cue(c.View):
    """Something that a taste looks at."""

    __slots__ = ()
    _shown = ("name", "weight")
    name = c.text()
    weight = c.plain(float)
    is_distance = c.plain(bool)


class Learnt(c.View):
    """Each level was judged by a model that was trained without it."""

    __slots__ = ()
    _shown = ("accuracy", "baseline", "beats_chance")
    generator = c.text()
    accuracy, baseline = c.plain(float), c.plain(float)
    beats_chance = c.plain(bool)
    cues = c.items(Cue, "cue_count")


def learn(
    good: Iterable[StrPath],
    bad: Iterable[StrPath],
    path: StrPath | None = None,
    *,
    use_metrics: bool = False,
    threads: int = 0,
) -> Learnt:
    """As `mapwright learn`. Without a `path` it only measures."""
    with Call(threads=threads) as call:
        call.allow_interrupts()
        examples = call.struct("mw_examples")
        examples.good, examples.good_count = call.texts(good)
        examples.bad, examples.bad_count = call.texts(bad)
        examples.use_metrics = bool(use_metrics)
        learnt = call.result("mw_learnt", lib.mw_taste_learn, examples, call.text(path), ffi.NULL)
    return Learnt(learnt)
