"""Many seeds of a recipe, as tables, reports and files."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias, Unpack

from ._call import Call, Part, Progress, exception_of, whole
from ._native import Pointer, StrPath, ffi, from_c, lib, list_of
from ._output import Output, output_of
from ._settings import json_of
from .errors import Error, UsageError
from .recipe import Source, recipe_of

Sweep: TypeAlias = Mapping[str, Iterable[object]] | Iterable[str]
"""Values to compare: {"keys": [0, 1, 2]}, or ["keys=0,1,2"] as --sweep takes them."""

MOST_FAILURES = 100


@dataclass(frozen=True)
class Row:
    """The outcome of one seed."""

    seed: int
    sweep: str
    error: Error | None
    """A RulesError or a CheckError, if it failed."""
    hash: str | None
    """None if there is no level, or if the row was read from a journal or a table. Then `metrics` is empty."""
    metrics: dict[str, float]
    plan_seconds: float
    build_seconds: float
    check_seconds: float


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    failures: list[Row] = field(default_factory=list)
    """The first 100."""


def _row_of(data: Pointer) -> Row:
    level = data.level
    metrics = [level.metrics[i] for i in range(level.metric_count)] if level else []
    return Row(
        data.seed,
        from_c(data.sweep),
        exception_of(data.error, "the table does not say why; a report does")
        if data.error.status != lib.MW_OK
        else None,
        f"{level.hash:016x}" if level else None,
        {from_c(metric.name): metric.number for metric in metrics},
        data.plan_seconds,
        data.build_seconds,
        data.check_seconds,
    )


def sweeps_of(sweep: Sweep) -> list[str]:
    if not isinstance(sweep, Mapping):
        return list_of(sweep)
    return [f"{key}={_values_of(values)}" for key, values in sweep.items()]


def _values_of(values: Iterable[object]) -> str:
    if isinstance(values, str):
        return values
    # A plain word stays bare, as it would be typed: it labels rows and names files.
    return ",".join(
        value if isinstance(value, str) and value.isidentifier() else json_of(value) for value in values
    )


def ends_of(seeds: range) -> tuple[int, int]:
    if not isinstance(seeds, range) or seeds.step != 1 or not seeds:
        raise UsageError(
            f"seeds must be a range with a step of 1 that is not empty, such as range(1, 101), not {seeds!r}"
        )
    return whole("the first seed", seeds[0]), whole("the last seed", seeds[-1])


def batch_of(
    call: Call, paths: Iterable[StrPath], tally: Tally, on_row: Callable[[Row], object] | None = None
) -> Pointer:
    def take(_: Pointer, data: Pointer) -> None:
        if data.error.status == lib.MW_OK:
            tally.passed += 1
        else:
            tally.failed += 1
            if len(tally.failures) < MOST_FAILURES:
                tally.failures.append(_row_of(data))
        if on_row:
            on_row(_row_of(data))

    data = call.struct("mw_batch")
    data.paths, data.path_count = call.texts(paths)
    data.row = call.callback(data.row, take)
    call.allow_interrupts(has_callbacks=on_row is not None)
    return data


def batch(
    recipe: Source,
    seeds: range,
    *paths: StrPath,
    check: bool = False,
    sweep: Sweep = (),
    shard: tuple[int, int] | None = None,
    journal: StrPath | None = None,
    compare: tuple[str, str] | None = None,
    on_row: Callable[[Row], object] | None = None,
    parts: Part = Part.ALL,
    threads: int = 0,
    progress: Progress | None = None,
    **output: Unpack[Output],
) -> Tally:
    """As `mapwright batch`. Each path is a .csv, an .html or a pattern such as "out/{seed}.glb".

    A seed whose rules or check fail is a row, and is not raised. `on_row` gets each row, in order. With a
    `journal`, the same call goes on from where it was stopped.
    """
    if shard is not None and (not isinstance(shard, tuple | list) or len(shard) != 2):
        raise UsageError(f"shard must be two numbers, such as (1, 4) for the first of four, not {shard!r}")
    tally, recipe = Tally(), recipe_of(recipe)
    with recipe._call(threads, parts, progress) as call:
        data = batch_of(call, paths, tally, on_row)
        data.first_seed, data.last_seed = ends_of(seeds)
        data.output, data.check = output_of(call, output), bool(check)
        data.sweeps, data.sweep_count = call.texts(sweeps_of(sweep))
        data.shard, data.shard_count = (whole("shard", number) for number in shard or (0, 0))
        data.journal, data.compare = call.text(journal), call.text(compare and ",".join(list_of(compare)))
        lib.mw_batch_run(recipe._data, data, call.data, call.error)
    return tally


def merge(
    tables: Iterable[StrPath],
    *paths: StrPath,
    recipe: Source | None = None,
    allow_gaps: bool = False,
    compare: tuple[str, str] | None = None,
) -> Tally:
    """As `mapwright merge`: joins the .csv tables of shards into tables and reports."""
    tally, recipe = Tally(), None if recipe is None else recipe_of(recipe)
    with recipe._call(1, Part.ALL, None) if recipe else Call() as call:
        data = batch_of(call, paths, tally)
        data.allow_gaps, data.compare = bool(allow_gaps), call.text(compare and ",".join(list_of(compare)))
        lib.mw_batch_merge(*call.texts(tables), recipe._data if recipe else ffi.NULL, data, call.data, call.error)
    return tally
