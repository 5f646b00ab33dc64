"""How files are written."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from ._call import Call, whole
from ._native import Pointer, StrPath, absolute, ffi, from_c, lib, list_of
from .errors import UsageError

VIEWS = {"top": lib.MW_VIEW_TOP, "iso": lib.MW_VIEW_ISO}
OVERLAYS = {"rooms": lib.MW_OVERLAY_ROOMS, "solution": lib.MW_OVERLAY_SOLUTION}
ENGINES = {"godot": lib.MW_ENGINE_GODOT, "unity": lib.MW_ENGINE_UNITY, "unreal": lib.MW_ENGINE_UNREAL}


class Output(TypedDict, total=False):
    """The keyword arguments of everything that writes a level. They are the command's flags of the same names."""

    view: Literal["top", "iso"]
    size: int
    overlay: Iterable[str]
    instancing: bool
    engine: Literal["godot", "unity", "unreal"] | None


def choose(name: str, choices: Mapping[str, int], word: str) -> int:
    if word not in choices:
        raise UsageError(f"{name} must be one of {', '.join(choices)}, not {word!r}")
    return choices[word]


def spare(recipe_file: str | None, paths: Iterable[StrPath]) -> None:
    """A saved level and a recipe may both end in .json."""
    for path in paths:
        if recipe_file and absolute(path) in (recipe_file, os.path.realpath(recipe_file)):
            raise UsageError(f"{path}: is the recipe, which would be lost; give the output another name")


def output_of(call: Call, options: Output, files: dict[str, bytearray] | None = None) -> Pointer:
    """With `files`, the bytes go there and not to the file system."""
    for name in options.keys() - Output.__annotations__.keys():
        raise TypeError(
            f"unexpected keyword argument {name!r}; those for output are {', '.join(Output.__annotations__)}"
        )
    output = call.struct("mw_output")
    output.view = choose("view", VIEWS, options.get("view", "top"))
    output.picture_size = whole("size", options.get("size", output.picture_size), 32)
    output.instancing = bool(options.get("instancing"))
    for word in list_of(options.get("overlay", ())):
        output.overlays |= choose("overlay", OVERLAYS, word)
    if engine := options.get("engine"):
        output.engine = choose("engine", ENGINES, engine)
    if files is not None:

        def keep(_: Any, path: Pointer, data: Pointer, size: int) -> bool:
            files.setdefault(from_c(path), bytearray()).extend(ffi.buffer(data, size) if size else b"")
            return True

        output.write = call.callback(output.write, keep)
    return output
