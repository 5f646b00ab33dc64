"""Python's values as a recipe's."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy

from ._native import list_of
from .errors import InputError

Settings: TypeAlias = Mapping[str, object] | Iterable[str] | None
"""Overrides of a recipe's options: {"count": 50, "pieces.1.weight": 3}, or ["count=50"] as --set takes them."""


def simplify(value: object) -> Any:
    if isinstance(value, numpy.ndarray | numpy.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a recipe cannot hold {value!r}; use numbers, text, lists and dicts")


def json_of(value: object, indent: int | None = None) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=simplify, indent=indent)
    except ValueError as error:
        raise InputError(f"a recipe cannot hold this: {error}") from error


def settings_of(settings: Settings) -> list[str]:
    if isinstance(settings, Mapping):
        return [f"{key}={json_of(value)}" for key, value in settings.items()]
    return [] if settings is None else list_of(settings)
