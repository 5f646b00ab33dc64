"""The tile map of a cavern. x grows to the right and y downward, in tiles."""

import enum
from typing import NamedTuple

import numpy

from . import _views as c
from ._native import Pointer, lib


class Tile(enum.IntEnum):
    OPEN = lib.MW_TILE_OPEN
    SOLID = lib.MW_TILE_SOLID
    LAVA = lib.MW_TILE_LAVA
    SPIKES = lib.MW_TILE_SPIKES


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def _box(data: Pointer) -> Box:
    return Box(data.x, data.y, data.width, data.height)


class TileObject(c.View):
    __slots__ = ()
    _shown = ("id", "type", "box")
    id, type = c.text(), c.text()
    name = c.text()
    """A key and its gates share one."""
    box = c.plain(_box)


class Room(c.View):
    __slots__ = ()
    _shown = ("id", "box")
    id = c.text()
    box = c.plain(_box)


class TileMap(c.View):
    __slots__ = ()
    _shown = ("columns", "rows", "movement")
    columns, rows = c.plain(int), c.plain(int)
    tiles = c.array(numpy.uint8, "rows", "columns")
    """A Tile each, indexed by [y, x]. The tiles of a gate are open."""
    objects = c.items(TileObject, "object_count")
    rooms = c.items(Room, "room_count")
    movement = c.word("mw_movement", "MW_MOVEMENT_")
    jump_height, jump_distance = c.plain(int), c.plain(int)
    solution = c.optional_text()
    """Moves that win, a letter each."""
