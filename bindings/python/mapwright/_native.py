"""The C library, and text on its way in and out."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

from ._declarations import ffi as ffi

Pointer: TypeAlias = Any  # to C data, which cffi checks at run time
StrPath: TypeAlias = str | os.PathLike[str]


def open_library(name: str) -> Any:
    try:
        return ffi.dlopen(str(Path(__file__).with_name(name)))
    except OSError as error:
        raise ImportError(
            f"Mapwright's C library did not load: {error}. It needs the system libraries that it was built with; "
            "install the one named, or build the package on this machine."
        ) from error


lib = open_library("libmapwright.so")


def to_c(text: StrPath) -> bytes:
    data = os.fspath(text).encode("utf-8", "surrogateescape")
    if b"\0" in data:
        raise ValueError(f"{text!r} holds a null character")
    return data


def from_c(text: Pointer) -> str:
    data: bytes = ffi.string(text)
    return data.decode("utf-8", "surrogateescape")


def absolute(path: StrPath) -> str:
    """The library keeps the paths that it is given, and the current folder may change.

    Links in the folder are resolved, as the library does before it finds the way from a saved level to its assets.
    """
    folder, name = os.path.split(to_c(path).decode("utf-8", "surrogateescape"))
    return os.path.join(os.path.realpath(folder), name)


def list_of(texts: StrPath | Iterable[StrPath]) -> list[str]:
    """A lone text counts as a list of one, and not as its letters."""
    return [os.fspath(text) for text in ([texts] if isinstance(texts, str | os.PathLike) else texts)]
