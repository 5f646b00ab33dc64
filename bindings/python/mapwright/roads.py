"""The road network of a city. Traffic keeps to the right. Roads, lanes and junctions name each other by index."""

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _views as c
from ._call import Call, ask, whole
from ._native import ffi, lib
from .navigation import point_of


class Lane(c.View):
    __slots__ = ()
    _shown = ("road", "number", "type")
    road = c.plain(int)
    number = c.plain(int)
    """As in OpenDRIVE: -1, -2 to the right of the road's reference line, along it; 1, 2 against it."""
    type = c.word("mw_lane_type", "MW_LANE_")
    signal = c.index()
    width, length = c.plain(float), c.plain(float)
    next = c.array(numpy.int32, "next_count")
    """The lanes that may be driven into from its end."""
    points = c.optional_array(numpy.float64, "point_count", 3)
    """Along its centre, in the direction of travel. Needs Part.LANES."""


class Road(c.View):
    """A street between two junctions, or one way through a junction."""

    __slots__ = ()
    _shown = ("type", "length")
    type = c.word("mw_road_type", "MW_ROAD_")
    junction = c.index()
    ends = c.array(numpy.int32, 2)
    """A street's junctions, or else the streets that it joins."""
    first_lane, lane_count = c.plain(int), c.plain(int)
    length = c.plain(float)
    speed_limit = c.plain(float)
    """Metres a second."""


class Junction(c.View):
    __slots__ = ()
    _shown = ("type", "arm_count")
    position = c.vector()
    type = c.word("mw_junction_type", "MW_JUNCTION_")
    arm_count, first_road, road_count = c.plain(int), c.plain(int), c.plain(int)


class Signal(c.View):
    """Green from `green[0]` to `green[1]` seconds into each cycle."""

    __slots__ = ()
    position = c.vector()
    cycle = c.plain(float)
    green = c.vector(size=2)
    junction = c.plain(int)


class LanePlace(c.View):
    """A place on the centre of a lane."""

    __slots__ = ()
    _shown = ("lane", "along")
    position, forward = c.vector(), c.vector()
    along = c.plain(float)
    lane = c.plain(int)


class RoadNetwork(c.View):
    __slots__ = ()
    _shown = ("street_count",)
    roads = c.items(Road, "road_count")
    """The streets come first."""
    street_count = c.plain(int)
    lanes = c.items(Lane, "lane_count")
    junctions = c.items(Junction, "junction_count")
    signals = c.items(Signal, "signal_count")
    spawns = c.items(LanePlace, "spawn_count")

    def place(self, lane: int, along: float) -> LanePlace:
        place = ffi.new("mw_lane_place *")
        ask(lib.mw_roads_place, self._data, whole("lane", lane, 32, signed=True), along, place)
        return LanePlace(place)

    def nearest(self, point: ArrayLike, forward: ArrayLike | None = None) -> LanePlace:
        """On a driving lane; with `forward`, one that runs within 45 degrees of it."""
        place = ffi.new("mw_lane_place *")
        direction = ffi.NULL if forward is None else point_of("forward", forward)
        ask(lib.mw_roads_nearest, self._data, point_of("point", point), direction, place)
        return LanePlace(place)

    def route(self, start: LanePlace | ArrayLike, goal: LanePlace | ArrayLike) -> NDArray[numpy.int32]:
        """The lanes of the shortest drive by legal turns. A point stands for the place that is nearest to it."""
        start, goal = (
            end if isinstance(end, LanePlace) else self.nearest(point_of(name, end))
            for name, end in (("start", start), ("goal", goal))
        )
        with Call() as call:
            drive = call.result("mw_drive", lib.mw_roads_route, self._data, start._data, goal._data)
        return c.array_at(drive, drive.lanes, numpy.int32, (drive.lane_count,))
