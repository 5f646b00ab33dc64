"""Searching for the best levels of a recipe."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Unpack

from ._call import Part, Progress, whole
from ._native import Pointer, StrPath, from_c, lib
from ._output import Output, output_of, spare
from .errors import UsageError
from .level import Level, level_of
from .recipe import Source, recipe_of


@dataclass(frozen=True)
class SearchState:
    evaluations: int
    failures: int
    kept: int
    score: float | None
    """Of the best level so far."""
    settings: list[str]
    """KEY=VALUE for each option under the recipe's "vary", as the best level has it."""
    seconds: float


@dataclass(frozen=True)
class SearchResult:
    level: Level
    state: SearchState


def search(
    recipe: Source,
    *paths: StrPath,
    maximize: str | None = None,
    minimize: str | None = None,
    budget: int = 1000,
    seed: int = 1,
    population: int = 16,
    diverse: tuple[str, str] | None = None,
    cells: int | None = None,
    start_from: StrPath | None = None,
    on_round: Callable[[SearchState], bool | None] | None = None,
    parts: Part = Part.ALL,
    threads: int = 0,
    progress: Progress | None = None,
    **output: Unpack[Output],
) -> SearchResult:
    """As `mapwright search`. The objective is an expression of the metrics, and by default the recipe's "score".

    `on_round` may return False to finish early. After Ctrl-C the files hold the best so far.
    """
    if maximize is not None and minimize is not None:
        raise UsageError("give maximize or minimize, not both")
    if diverse is not None and (isinstance(diverse, str) or len(diverse) != 2):
        raise UsageError(f'diverse must be two expressions, such as ("depth", "branches"), not {diverse!r}')
    recipe = recipe_of(recipe)
    spare(recipe._file, paths)
    states: list[SearchState] = []

    def report(_: Pointer, data: Pointer) -> bool:
        settings = [from_c(data.settings[i]) for i in range(data.setting_count)]
        score = data.score if data.best else None
        states[:] = [SearchState(data.evaluations, data.failures, data.kept, score, settings, data.seconds)]
        answer = on_round(states[0]) if on_round and not data.is_final else None
        return answer is None or bool(answer)

    with recipe._call(threads, parts, progress) as call:
        call.allow_interrupts()
        data = call.struct("mw_search")
        data.objective, data.minimize = call.text(maximize if minimize is None else minimize), minimize is not None
        data.budget, data.seed = whole("budget", budget), whole("seed", seed)
        data.population, data.cells = whole("population", population, 32), whole("cells", cells or 0, 32)
        data.diverse = [call.text(expression) for expression in diverse or (None, None)]
        setattr(data, "from", call.text(start_from))
        data.paths, data.path_count = call.texts(paths)
        data.output, data.report = output_of(call, output), call.callback(data.report, report)
        best = call.result("mw_level", lib.mw_search_run, recipe._data, data)
    return SearchResult(level_of(best, recipe._file), states[0])
