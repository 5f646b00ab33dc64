"""Batches on a Dask cluster. Needs the package `distributed`."""

import concurrent.futures
import contextlib
import copy
import os
import pkgutil
import uuid
import warnings
from collections import Counter, deque
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Unpack

try:
    import distributed
except ModuleNotFoundError as error:
    raise ImportError('a cluster needs Dask; install it with: pip install "distributed>=2024.1"') from error

from ._call import Part, Progress, depth_of_caller, limits
from ._job import Job, Yield, hold, is_pattern, make_seeds
from ._ledger import Ledger
from ._native import StrPath, absolute, list_of
from ._output import Output
from .batches import MOST_FAILURES, Row, Sweep, Tally, ends_of, merge, sweeps_of
from .errors import CancelledError, Error, FileError, MapwrightWarning, UsageError
from .recipe import Source, recipe_of

__all__ = ["batch"]

# A task is long enough for the scheduler's millisecond not to count, and small enough to send and to do again.
_TASK_SECONDS = 5
_TASK_BYTES = 32 * 2**20
_TASKS_A_THREAD = 2
_TRIES_OF_A_SEED = 2  # each is several, as Dask itself tries a task on other workers
_RELEASE = "mapwright:__version__"  # by name, so that a machine without the package can be asked for it


def batch(
    client: distributed.Client,
    recipe: Source,
    seeds: range,
    *paths: StrPath,
    check: bool = False,
    sweep: Sweep = (),
    compare: tuple[str, str] | None = None,
    parts: Part = Part.ALL,
    shared_folder: bool = False,
    progress: Progress | None = None,
    **output: Unpack[Output],
) -> Tally:
    """As mapwright.batch, with the same rows and files, but on the client's workers.

    The recipe and its assets are sent to them, and the levels are sent back. With `shared_folder` the workers
    write the levels themselves, and must see the outputs' folders at the same paths as the client does. If this is
    stopped, the same call goes on from there.
    """
    (first, last), recipe = ends_of(seeds), recipe_of(recipe)
    names = [absolute(path) for path in list_of(paths)]
    if not names:
        raise UsageError('name a table, a report or a pattern to write, such as "stats.csv" or "out/{seed}.glb"')
    patterns, results = (
        [name for name in names if is_pattern(name)],
        [name for name in names if not is_pattern(name)],
    )
    if "overlay" in output:
        output["overlay"] = sorted(list_of(output["overlay"]))
    job = Job(
        recipe._path,
        recipe._text,
        recipe._settings,
        sweeps_of(sweep),
        patterns,
        bool(check),
        int(parts),
        output,
        copy.copy(limits),
    )
    job.pack(names, compare)
    _refuse_unwritable(results)
    try:
        ledger = Ledger(_folder_for_rows(results, patterns, first, last), f"{job.key} {first}..{last}")
        is_done = False
        try:
            run = _Run(client, job, ledger, seeds, shared_folder, progress)
            run.finish()
            tally = merge(map(ledger.table_of, ledger.finished()), *results, recipe=recipe, compare=compare)
            is_done = True
        finally:
            ledger.close(is_done=is_done)
    except OSError as error:
        if isinstance(error, Error) or error.filename is None:
            raise
        raise FileError(f"{error.filename}: {error.strerror}; check the path and its permissions") from error
    explained = {(row.seed, row.sweep): row for row in run.failures}
    tally.failures = [explained.get((row.seed, row.sweep), row) for row in tally.failures]
    return tally


def _refuse_unwritable(results: list[str]) -> None:
    """Now, as they are written only after the last seed. The first one's folder is made, to hold the rows."""
    for path in results:
        folder = os.path.dirname(path)
        if os.path.isdir(path):
            raise FileError(f"{path}: cannot be written: it is a folder; give the output another name")
        if not os.path.isdir(folder) and not Path(results[0]).is_relative_to(folder):
            raise FileError(f"{path}: cannot be written: there is no folder {folder}; make it first")


def _folder_for_rows(results: list[str], patterns: list[str], first: int, last: int) -> Path:
    if results:
        return Path(f"{results[0]}.parts")
    return Path(os.path.dirname(patterns[0].partition("{")[0]), f"seeds-{first}-{last}.parts")


def _lacks_mapwright(who: str, error: ImportError) -> Error:
    return UsageError(f"{who} cannot import Mapwright ({error}); install it there, in the client's release")


@contextlib.contextmanager
def _over_the_network() -> Iterator[None]:
    try:
        yield
    except (OSError, concurrent.futures.CancelledError, distributed.client.ClosedClientError) as error:
        raise FileError(
            "the cluster stopped answering. Finished rows are kept: run the same batch again"
        ) from error


class _Run:
    """Keeps a few tasks in flight for each thread of the cluster, so that memory does not grow with the seeds."""

    def __init__(
        self, client: Any, job: Job, ledger: Ledger, seeds: range, is_in_place: bool, progress: Progress | None
    ) -> None:
        self._client, self._job, self._ledger = client, job, ledger
        self._is_in_place, self._progress = is_in_place, progress
        self._inputs = {os.path.realpath(path) for path in job.files}
        self._waiting = deque(ledger.missing(seeds))
        self._total = seeds.stop - seeds.start
        self._left = sum(part.stop - part.start for part in self._waiting)
        self._flying: dict[Any, range] = {}
        self._deaths = Counter[int]()
        self._size = 1
        self.failures: list[Row] = []  # the first few, with the messages that a table lacks
        self._name = uuid.uuid4().hex
        self._vetted: set[str] = set()
        self._has_warned = False

    def finish(self) -> None:
        with _over_the_network():
            self._vet_scheduler()
            self._threads()  # before a worker is given what it cannot open
            sent = self._client.submit(hold, self._job, key=f"mapwright-recipe-{self._name}")
        try:
            while self._left:
                with _over_the_network():
                    self._submit(sent)
                self._report()
                with _over_the_network():
                    ended = self._wait()
                for future in ended:
                    self._receive(future, self._flying.pop(future))
            self._report()
        finally:
            for future in [*self._flying, sent]:
                future.release()

    def _wait(self) -> Any:
        wait: Any = distributed.wait
        try:
            with self._client.as_current():
                return wait(list(self._flying), timeout=1, return_when="FIRST_COMPLETED").done
        except TimeoutError:
            return ()  # workers may have joined, or the user may want to stop

    def _vet_scheduler(self) -> None:
        """It opens the tasks that pass through it."""
        try:
            self._client.run_on_scheduler(pkgutil.resolve_name, _RELEASE)
        except ImportError as error:
            raise _lacks_mapwright("the scheduler", error) from None

    def _vet_workers(self, workers: Collection[str]) -> None:
        """One that cannot open a task dies of it, and would leave the batch waiting for ever."""
        if not workers and not self._has_warned:
            self._has_warned = True
            warnings.warn("the cluster has no workers; waiting for one", MapwrightWarning, depth_of_caller())
        if new := [worker for worker in workers if worker not in self._vetted]:
            self._vetted.update(new)
            answers = self._client.run(pkgutil.resolve_name, _RELEASE, workers=new, on_error="return")
            for worker, answer in answers.items():
                if isinstance(answer, ImportError):
                    raise _lacks_mapwright(f"the worker {worker}", answer)

    def _threads(self) -> int:
        workers: dict[str, int] = self._client.nthreads()
        self._vet_workers(workers)
        return max(1, sum(workers.values()))

    def _report(self) -> None:
        answer = self._progress("generating", 1 - self._left / self._total) if self._progress else None
        if answer is not None and not answer:
            raise CancelledError("the batch was cancelled; the same call goes on from here")

    def _submit(self, job: Any) -> None:
        room = _TASKS_A_THREAD * self._threads()
        while self._waiting and len(self._flying) < room:
            waiting = self._waiting.popleft()
            # Smaller towards the end, so that all the workers finish together.
            size = max(1, min(self._size, self._left // room))
            seeds, rest = waiting[:size], waiting[size:]
            if rest:
                self._waiting.appendleft(rest)
            table, key = str(self._ledger.table_of(seeds)), f"mapwright-seeds-{uuid.uuid4().hex}"
            self._flying[self._client.submit(make_seeds, job, seeds, table, self._is_in_place, key=key)] = seeds

    def _receive(self, future: Any, seeds: range) -> None:
        try:
            with _over_the_network():
                made: Yield | Error = future.result()
        except distributed.KilledWorker as error:
            self._try_again(seeds, error)
            return
        finally:
            future.release()
        if isinstance(made, Error):
            raise made
        self._ledger.receive(seeds, made.files, self._inputs)
        self._left -= len(seeds)
        self.failures = sorted(self.failures + made.failures, key=lambda row: row.seed)[:MOST_FAILURES]
        load = max(made.seconds / _TASK_SECONDS, sum(map(len, made.files.values())) / _TASK_BYTES)
        # A few seeds say little of the others' times, so grow by steps.
        self._size = max(1, int(len(seeds) / max(load, 1 / 4)))

    def _try_again(self, seeds: range, error: Exception) -> None:
        """In halves, to close in on a seed that is itself the cause."""
        half = len(seeds) // 2
        self._deaths[seeds.start] += half == 0
        if self._deaths[seeds.start] >= _TRIES_OF_A_SEED:
            raise Error(f"each worker that tried seed {seeds.start} died; give the workers more memory") from error
        self._waiting.extendleft(part for part in (seeds[half:], seeds[:half]) if part)
