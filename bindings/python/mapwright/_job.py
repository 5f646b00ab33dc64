"""A batch in a form that can be sent to another machine, and the work that is done on it there."""

import hashlib
import os
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import __version__
from ._call import Limits, Part, read_file
from ._native import lib, list_of
from ._output import Output, output_of
from .batches import Row, Tally, batch_of
from .errors import Error, FileError, UsageError
from .recipe import Recipe, recipe_at


def is_pattern(path: str) -> bool:
    return "{seed" in path


@dataclass
class Job:
    """Its paths are the client's, and are absolute. A worker reads nothing but `files`."""

    path: str
    text: bytes | None
    settings: list[str]
    sweeps: list[str]
    patterns: list[str]
    check: bool
    parts: int
    output: Output
    limits: Limits
    files: dict[str, bytes] = field(default_factory=dict)
    version: str = __version__
    key: str = ""

    def pack(self, paths: Iterable[str], compare: tuple[str, str] | None) -> None:
        """Runs a shard that has no seeds. That reads every file that is needed, and finds any mistake at once."""

        def read(path: str) -> bytes | None:
            content = read_file(path)
            return None if content is None else self.files.setdefault(path, content)

        try:
            self._run(recipe_at(self.path, self.text, self.settings, read), paths, range(1, 2), (2, 2), {}, compare)
        except FileError as error:
            for folder in map(os.path.dirname, self.files):
                if folder != (real := os.path.realpath(folder)):
                    raise FileError(
                        f'{error}. Workers have no links, so ".." cannot leave {folder}; name it as {real}'
                    ) from None
            raise
        facts = (self.path, self.text, self.settings, self.sweeps, self.patterns, self.check, self.parts)
        contents = sorted((path, hashlib.sha256(content).hexdigest()) for path, content in self.files.items())
        self.key = hashlib.sha256(
            repr((facts, sorted(self.output.items()), contents, self.version)).encode()
        ).hexdigest()

    def _run(
        self,
        recipe: Recipe,
        paths: Iterable[str],
        seeds: range,
        shard: tuple[int, int],
        files: dict[str, bytearray] | None,
        compare: tuple[str, str] | None = None,
    ) -> Tally:
        tally = Tally()
        with recipe._call(1, Part(self.parts), None, self.limits) as call:
            data = batch_of(call, paths, tally)
            data.first_seed, data.last_seed = seeds[0], seeds[-1]
            data.shard, data.shard_count = shard
            data.output, data.check = output_of(call, self.output, files), self.check
            data.sweeps, data.sweep_count = call.texts(self.sweeps)
            data.compare = call.text(compare and ",".join(list_of(compare)))
            lib.mw_batch_run(recipe._data, data, call.data, call.error)
        return tally


@dataclass
class Yield:
    files: dict[str, bytearray]
    seconds: float
    failures: list[Row]


# The latest job's recipe, which the threads of a worker share.
_prepared: dict[str, Recipe] = {}
_preparing = threading.Lock()


def _recipe_of(job: Job) -> Recipe:
    with _preparing:
        if job.key not in _prepared:
            _prepared.clear()
            _prepared[job.key] = recipe_at(job.path, job.text, job.settings, job.files.get, job.limits)
        return _prepared[job.key]


def hold(job: Job) -> Job:
    """As a task's result, the job goes once to each worker. Unlike scattered data, it outlives those that die."""
    return job


def make_seeds(job: Job, seeds: range, table: str, is_in_place: bool) -> Yield | Error:
    """An error is returned, as Dask would log a traceback on each worker that raised it."""
    if job.version != __version__:
        return UsageError(
            f"a worker has Mapwright {__version__} and the client has {job.version}, and their levels may differ; "
            "install the same release on both"
        )
    try:
        recipe, files = _recipe_of(job), dict[str, bytearray]()
        start = time.monotonic()
        # As a shard, so that the table comes with the causes of its failures.
        tally = job._run(recipe, [*job.patterns, table], seeds, (1, 1), None if is_in_place else files)
    except Error as error:
        return error
    return Yield(files, time.monotonic() - start, tally.failures)
