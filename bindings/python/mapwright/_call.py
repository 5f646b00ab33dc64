"""One call into the library: its settings, its callbacks and its outcome."""

import contextlib
import enum
import operator
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any, SupportsIndex, TypeAlias

from . import errors
from ._native import Pointer, StrPath, ffi, from_c, lib, list_of, to_c

Progress: TypeAlias = Callable[[str, float], bool | None]
"""Gets the name of a stage and how much of it is done, from 0 to 1. Return False to cancel."""

Reader: TypeAlias = Callable[[str], bytes | None]

EXCEPTIONS: Mapping[int, type[errors.Error]] = {
    lib.MW_ERROR_RULES: errors.RulesError,
    lib.MW_ERROR_CHECK: errors.CheckError,
    lib.MW_ERROR_INPUT: errors.InputError,
    lib.MW_ERROR_IO: errors.FileError,
    lib.MW_ERROR_USAGE: errors.UsageError,
    lib.MW_ERROR_MEMORY: errors.OutOfMemoryError,
    lib.MW_ERROR_LIMIT: errors.LimitError,
    lib.MW_ERROR_CANCELLED: errors.CancelledError,
}


class Part(enum.IntFlag):
    """The parts of a level that cost time or memory. Pieces, routes, tiles and metrics are always there."""

    NONE = 0
    MESHES = lib.MW_PART_MESHES
    COLLIDERS = lib.MW_PART_COLLIDERS
    BONES = lib.MW_PART_BONES
    NAVMESH = lib.MW_PART_NAVMESH
    HEIGHTS = lib.MW_PART_HEIGHTS
    NORMALS = lib.MW_PART_NORMALS
    LAYERS = lib.MW_PART_LAYERS
    SCATTER = lib.MW_PART_SCATTER
    COLORS = lib.MW_PART_COLORS
    CHUNKS = lib.MW_PART_CHUNKS
    LANES = lib.MW_PART_LANES
    ROADS = lib.MW_PART_ROADS
    FAILURES = lib.MW_PART_FAILURES
    ALL = lib.MW_PART_ALL


@dataclass(slots=True)
class Limits:
    """A call that would pass one of these raises a LimitError. None is the library's default."""

    max_memory: int | None = None
    """Bytes held at once."""
    max_file_size: int | None = None
    max_pieces: int | None = None


limits = Limits()
"""For every later call, on any thread."""


def exception_of(error: Pointer, unexplained: str = "") -> errors.Error:
    return EXCEPTIONS.get(error.status, errors.Error)(from_c(error.message) or unexplained)


def within(name: str, value: SupportsIndex, low: int, high: int) -> int:
    """The value as a Python int. One of NumPy's would wrap round in arithmetic."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not low <= number <= high:
        raise errors.UsageError(f"{name} must be from {low} to {high}, not {number}")
    return number


def whole(name: str, value: SupportsIndex, bits: int = 64, *, signed: bool = False) -> int:
    """The value as a Python int that C can hold."""
    low = -(2 ** (bits - 1)) if signed else 0
    return within(name, value, low, low + 2**bits - 1)


def read_file(path: str) -> bytes | None:
    with contextlib.suppress(OSError):
        if Path(path).is_file():
            return Path(path).read_bytes()
    return None


def ask(function: Callable[..., int], *arguments: object) -> None:
    """Runs a function that takes an error but no call."""
    error = ffi.new("mw_error *")
    if function(*arguments, error) != lib.MW_OK:
        raise exception_of(error)


def depth_of_caller() -> int:
    """The `stacklevel` of the first frame outside this package."""
    frame: FrameType | None = sys._getframe(1)
    depth = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "mapwright":
        frame, depth = frame.f_back, depth + 1
    return depth


class Call:
    """Use it in a `with` statement, which keeps alive what C points to, and raises what went wrong at its end.

    cffi lets go of the GIL while C runs. A callback takes it again, so there are none that are not needed.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        parts: int = Part.ALL,
        settings: Iterable[str] = (),
        progress: Progress | None = None,
        reader: Reader | None = None,
        limits: Limits = limits,
    ) -> None:
        if not hasattr(parts, "__index__"):
            raise TypeError(f"parts must be flags such as Part.MESHES | Part.HEIGHTS, not {parts!r}")
        self._kept: list[object] = []
        self._warnings: list[str] = []
        self._raised: BaseException | None = None
        self.error = ffi.new("mw_error *")
        self.data = data = ffi.new("mw_call *")
        lib.mw_call_init_sized(data, ffi.sizeof("mw_call"))
        data.threads, data.parts = whole("threads", threads, 32), int(parts) & lib.MW_PART_ALL
        data.warning = self.callback(data.warning, lambda _, text: self._warnings.append(from_c(text)))
        for name in "max_memory", "max_file_size", "max_pieces":
            if (limit := getattr(limits, name)) is not None:
                setattr(data, name, whole(name, limit))
        if settings:
            data.settings, data.setting_count = self.texts(settings)
        if progress:
            self._watch(progress)
        if reader:
            self._read_through(reader)

    def __enter__(self) -> "Call":
        return self

    def __exit__(self, kind: type | None, value: BaseException | None, trace: TracebackType | None) -> None:
        self._kept.clear()
        for message in self._warnings:
            warnings.warn(message, errors.MapwrightWarning, stacklevel=depth_of_caller())
        if value is None and self._raised:
            raise self._raised
        if value is None and self.error.status != lib.MW_OK:
            raise exception_of(self.error)

    def text(self, text: StrPath | None) -> Pointer:
        if text is None:
            return ffi.NULL
        self._kept.append(pointer := ffi.new("char[]", to_c(text)))
        return pointer

    def texts(self, texts: StrPath | Iterable[StrPath]) -> tuple[Pointer, int]:
        self._kept.append(pointer := ffi.new("char *[]", [self.text(text) for text in list_of(texts)]))
        return pointer, len(pointer)

    def struct(self, name: str) -> Pointer:
        """One of those that start from an init function."""
        self._kept.append(pointer := ffi.new(f"{name} *"))
        getattr(lib, f"{name}_init_sized")(pointer, ffi.sizeof(name))
        return pointer

    def callback(self, field: Pointer, function: Callable[..., object]) -> Pointer:
        """For that field of a struct. If it raises, C sees 0, and the `with` statement raises the same."""
        self._kept.append(pointer := ffi.callback(ffi.typeof(field), function, onerror=self._hold))
        return pointer

    def allow_interrupts(self, *, has_callbacks: bool = False) -> None:
        """For long calls. Python sees Ctrl-C only while it runs, and C stops only when `progress` says so."""
        if not self.data.progress and (has_callbacks or threading.current_thread() is threading.main_thread()):
            self.data.progress = self.callback(self.data.progress, lambda *_: self._raised is None)

    def result(self, name: str, function: Callable[..., int], *arguments: object) -> Pointer:
        """Runs a function whose last arguments are the call, a result and the error. The result frees itself."""
        result = ffi.new(f"{name} **")
        function(*arguments, self.data, result, self.error)
        free = lib.mw_text_free if name == "char" else getattr(lib, f"{name}_free")
        return ffi.gc(result[0], free) if result[0] else ffi.NULL

    def _hold(self, kind: type, value: BaseException, trace: TracebackType) -> None:
        self._raised = self._raised or value.with_traceback(trace)

    def _watch(self, progress: Progress) -> None:
        def tell(_: Any, stage: Pointer, done: float) -> bool:
            if self._raised:
                return False
            answer = progress(from_c(stage), done)
            return answer is None or bool(answer)

        self.data.progress = self.callback(self.data.progress, tell)

    def _read_through(self, reader: Reader) -> None:
        opened: dict[str, Pointer] = {}
        self._kept.append(opened)

        def open_file(_: Any, name: Pointer, data: Pointer, size: Pointer) -> bool:
            path = from_c(name)
            if path not in opened:
                content = reader(path)
                if content is None:
                    return False
                opened.setdefault(path, ffi.from_buffer(content))
            data[0], size[0] = opened[path], len(opened[path])
            return True

        self.data.reader.open = self.callback(self.data.reader.open, open_file)
