"""Shows the library's read-only structs as objects and NumPy arrays, without copying them.

A view class lists its fields by the names that they have in C.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeVar, overload

import numpy
from numpy.typing import NDArray

from ._native import Pointer, ffi, from_c

T = TypeVar("T")
V = TypeVar("V", bound="View")
Number = TypeVar("Number", bound=numpy.generic)


class View:
    """A struct within `owner`, which is freed when the last view and array of it have gone."""

    __slots__ = ("_data", "_owner")
    _shown: tuple[str, ...] = ()  # in its repr

    def __init__(self, owner: Pointer, data: Pointer | None = None) -> None:
        self._owner = owner
        self._data = owner if data is None else data

    def __repr__(self) -> str:
        return f"<{' '.join([type(self).__name__, *(f'{name}={getattr(self, name)!r}' for name in self._shown)])}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and type(other) is type(self) and bool(self._data == other._data)

    def __hash__(self) -> int:
        return hash(self._data)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(
            f"a {type(self).__name__} is a view of the library's memory, and cannot be pickled; "
            "pickle the level, or those of the view's attributes that you need"
        )


class Field(Generic[T]):
    def __init__(self, read: Callable[[View, Any], T], source: str | None = None) -> None:
        self._read, self._source = read, source

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._path = name, (self._source or name).split(".")

    @overload
    def __get__(self, view: None, owner: type) -> "Field[T]": ...
    @overload
    def __get__(self, view: View, owner: type) -> T: ...
    def __get__(self, view: View | None, owner: type) -> "T | Field[T]":
        if view is None:
            return self
        value = view._data
        for name in self._path:
            value = getattr(value, name)
        return self._read(view, value)

    def __set__(self, view: View, value: object) -> None:
        raise AttributeError(f'"{self._name}" is read-only; Level.edit gives a changed level')


class Items(Sequence[V]):
    """Makes each view when it is asked for, as a level may have a million pieces."""

    def __init__(self, kind: type[V], owner: Pointer, first: Pointer, count: int) -> None:
        self._kind, self._owner, self._first, self._count = kind, owner, first, count

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> V: ...
    @overload
    def __getitem__(self, index: slice) -> list[V]: ...
    def __getitem__(self, index: int | slice) -> V | list[V]:
        if isinstance(index, slice):
            return [self[i] for i in range(self._count)[index]]
        place = operator.index(index)
        if not -self._count <= place < self._count:
            raise IndexError(f"there is no {self._kind.__name__} {place}, as there are {self._count}")
        return self._kind(self._owner, self._first + place % self._count)

    def __repr__(self) -> str:
        return f"<{self._count} of {self._kind.__name__}>"


class Memory:
    """The `base` of an array, which so keeps the owner alive."""

    def __init__(self, owner: Pointer, interface: dict[str, object]) -> None:
        self._owner = owner
        self.__array_interface__ = interface


def array_at(
    owner: Pointer, first: Pointer, kind: type[Number], shape: tuple[int, ...], stride: int | None = None
) -> NDArray[Number]:
    """`stride` is the bytes from row to row of a table whose rows are not next to each other."""
    if 0 in shape:
        empty = numpy.empty(shape, kind)
        empty.flags.writeable = False
        return empty
    item = numpy.dtype(kind)
    interface = {
        "version": 3,
        "data": (int(ffi.cast("uintptr_t", first)), True),
        "typestr": item.str,
        "shape": shape,
        "strides": stride and (stride, item.itemsize)[: len(shape)],
    }
    return numpy.asarray(Memory(owner, interface))


def shape_of(view: View, sizes: tuple[int | str, ...]) -> tuple[int, ...]:
    return tuple(size if isinstance(size, int) else getattr(view._data, size) for size in sizes)


def plain(kind: Callable[[Any], T], source: str | None = None) -> Field[T]:
    return Field(lambda _, value: kind(value), source)


def text() -> Field[str]:
    return Field(lambda _, value: from_c(value) if value else "")


def optional_text() -> Field[str | None]:
    return Field(lambda _, value: from_c(value) if value else None)


def index() -> Field[int | None]:
    return Field(lambda _, value: None if value < 0 else int(value))


def word(enumeration: str, prefix: str) -> Field[str]:
    """An enumeration's value as its name in lower case, without the prefix."""
    return Field(lambda _, value: str(ffi.string(ffi.cast(enumeration, value))).removeprefix(prefix).lower())


def array(kind: type[Number], *sizes: int | str, source: str | None = None) -> Field[NDArray[Number]]:
    """Each size is a number, or the name of a field."""
    return Field(lambda view, first: array_at(view._owner, first, kind, shape_of(view, sizes)), source)


def optional_array(kind: type[Number], *sizes: int | str) -> Field[NDArray[Number] | None]:
    return Field(lambda view, first: array_at(view._owner, first, kind, shape_of(view, sizes)) if first else None)


def vector(source: str | None = None, size: int = 3) -> Field[NDArray[numpy.float64]]:
    return array(numpy.float64, size, source=source)


def column(source: str, count: str, member: str, size: int = 3) -> Field[NDArray[numpy.float64]]:
    """One vector of every struct in an array, as the rows of a table."""

    def read(view: View, first: Pointer) -> NDArray[numpy.float64]:
        struct = ffi.typeof(first).item
        start = ffi.cast("char *", first) + ffi.offsetof(struct, *member.split("."))
        return array_at(view._owner, start, numpy.float64, shape_of(view, (count, size)), ffi.sizeof(struct))

    return Field(read, source)


def items(kind: type[V], count: str) -> Field[Sequence[V]]:
    return Field(lambda view, first: Items(kind, view._owner, first, getattr(view._data, count)))


def child(kind: type[V]) -> Field[V | None]:
    return Field(lambda view, pointer: kind(view._owner, pointer) if pointer else None)


def among(kind: type[V], table: str) -> Field[V | None]:
    """An index into one of the level's arrays."""
    return Field(lambda view, i: None if i < 0 else kind(view._owner, getattr(view._owner, table) + i))


def numbers(count: str) -> Field[dict[str, float]]:
    return Field(lambda view, first: {from_c(v.name): v.number for v in each(first, getattr(view._data, count))})


def values(count: str) -> Field[dict[str, float | str]]:
    def read(view: View, first: Pointer) -> dict[str, float | str]:
        found = each(first, getattr(view._data, count))
        return {from_c(value.name): from_c(value.text) if value.text else value.number for value in found}

    return Field(read)


def each(first: Pointer, count: int) -> list[Pointer]:
    return [first[i] for i in range(count)]
