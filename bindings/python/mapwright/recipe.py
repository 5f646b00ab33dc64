"""Recipes, and the options that they may have."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from ._call import Call, Limits, Part, Progress, Reader, limits, whole
from ._native import Pointer, StrPath, absolute, from_c, lib, to_c
from ._settings import Settings, json_of, settings_of
from .errors import UsageError
from .level import Level, level_of


class Recipe:
    """A validated recipe whose assets are prepared. It never changes, so threads may share it."""

    def __init__(
        self, source: StrPath | Mapping[str, object], set: Settings = (), *, folder: StrPath | None = None
    ) -> None:
        """`source` is a YAML or JSON file, or a dict. Paths in a dict are relative to `folder`, if given."""
        if isinstance(source, Mapping):
            path = absolute(os.path.join(folder or "", "recipe.json"))
            self._load(path, to_c(json_of(source, indent=1)), settings_of(set), None)
        elif not isinstance(source, str | os.PathLike):
            raise TypeError(f"a recipe comes from the path of a file or from a dict, not from {source!r}")
        elif folder is None:
            self._load(absolute(source), None, settings_of(set), None)
        else:
            raise UsageError("paths in a recipe file are relative to that file; `folder` is for a dict")

    def _load(
        self, path: str, text: bytes | None, settings: list[str], reader: Reader | None, limits: Limits = limits
    ) -> None:
        self._path, self._text, self._settings, self._reader = path, text, settings, reader
        self._file = path if text is None else None
        with Call(settings=settings, reader=reader, limits=limits) as call:
            if text is None:
                self._data: Pointer = call.result("mw_recipe", lib.mw_recipe_load, to_c(path))
            else:
                self._data = call.result("mw_recipe", lib.mw_recipe_parse, text, len(text), to_c(path))

    def _call(self, threads: int, parts: Part, progress: Progress | None, limits: Limits = limits) -> Call:
        """For a batch or a search, which repeats the settings in its commands and may load assets again."""
        return Call(
            threads=threads,
            parts=parts,
            progress=progress,
            settings=self._settings,
            reader=self._reader,
            limits=limits,
        )

    def replace(self, set: Settings) -> "Recipe":
        """The recipe loaded again, with these overrides after its own."""
        return recipe_at(self._path, self._text, self._settings + settings_of(set), self._reader)

    def generate(
        self, seed: int = 1, *, parts: Part = Part.ALL, threads: int = 1, progress: Progress | None = None
    ) -> Level:
        """Other Python threads run meanwhile. `threads=0` uses every processor; the level does not depend on it."""
        with Call(threads=threads, parts=parts, progress=progress) as call:
            call.allow_interrupts()
            level = call.result("mw_level", lib.mw_generate, self._data, whole("seed", seed))
        return level_of(level, self._file)

    def generate_chunk(self, seed: int, x: int, z: int, *, parts: Part = Part.ALL, threads: int = 1) -> Level:
        """The chunk of an unbounded terrain that lies `x` widths and `z` lengths from that at the origin."""
        place = whole("x", x, 32, signed=True), whole("z", z, 32, signed=True)
        with Call(threads=threads, parts=parts) as call:
            call.allow_interrupts()
            level = call.result("mw_level", lib.mw_generate_chunk, self._data, whole("seed", seed), *place)
        return level_of(level, self._file)

    def __repr__(self) -> str:
        return f"<Recipe {' '.join([self._file or 'from a dict', *self._settings])}>"

    def __deepcopy__(self, memo: object) -> "Recipe":
        return self

    def __reduce__(self) -> tuple[Callable[..., "Recipe"], tuple[object, ...]]:
        """A pickle names the files, and reads them again when it is opened."""
        return recipe_at, (self._path, self._text, self._settings, self._reader)


Source: TypeAlias = Recipe | StrPath | Mapping[str, object]
"""A recipe, or the file or the dict to load one from."""


def recipe_of(source: Source, set: Settings = ()) -> Recipe:
    if not isinstance(source, Recipe):
        return Recipe(source, set)
    return source.replace(set) if set else source


def recipe_at(
    path: str, text: bytes | None, settings: list[str], reader: Reader | None, limits: Limits = limits
) -> Recipe:
    recipe = Recipe.__new__(Recipe)
    recipe._load(path, text, settings, reader, limits)
    return recipe


def generate(
    source: Source,
    seed: int = 1,
    set: Settings = (),
    *,
    parts: Part = Part.ALL,
    threads: int = 1,
) -> Level:
    """For one level. For more, keep a Recipe, which prepares its assets once."""
    return recipe_of(source, set).generate(seed, parts=parts, threads=threads)


def _description(generator: str | None, format: int) -> str:
    with Call() as call:
        text = call.result("char", lib.mw_describe, call.text(generator), format)
    return from_c(text)


def describe(generator: str | None = None) -> str:
    """The options of one generator, or of all, for reading."""
    return _description(generator, lib.MW_DESCRIPTION_TEXT)


def schema(generator: str | None = None) -> dict[str, Any]:
    """The same as a JSON Schema."""
    return dict(json.loads(_description(generator, lib.MW_DESCRIPTION_JSON_SCHEMA)))
