"""Ways through a level: its routes, and questions to its navmesh."""

import contextlib
from collections.abc import Iterable

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _views as c
from ._call import Call, ask
from ._native import ffi, lib
from .errors import UsageError


def point_of(name: str, value: ArrayLike) -> list[float]:
    with contextlib.suppress(TypeError, ValueError):
        numbers = numpy.asarray(value, numpy.float64)
        if numbers.shape == (3,):
            return [float(number) for number in numbers]
    raise UsageError(f"{name} must be three numbers (x, y, z), not {value!r}")


class Route(c.View):
    """A smooth line through the level, as evenly spaced waypoints on the floor."""

    __slots__ = ()
    _shown = ("name", "length")
    name = c.text()
    length = c.plain(float)
    is_closed = c.plain(bool)
    positions = c.column("waypoints", "waypoint_count", "position")
    forwards = c.column("waypoints", "waypoint_count", "forward")
    ups = c.column("waypoints", "waypoint_count", "up")


class Navmesh(c.View):
    __slots__ = ()
    _shown = ("radius", "height")
    radius, height, climb = c.plain(float), c.plain(float), c.plain(float)

    def nearest(self, point: ArrayLike, reach: float = 2) -> NDArray[numpy.float64]:
        """Raises RulesError if none of the navmesh is within `reach` metres."""
        found = numpy.empty(3)
        ask(lib.mw_navmesh_nearest, self._data, point_of("point", point), reach, ffi.from_buffer("double[]", found))
        return found

    def path(
        self, start: ArrayLike, goal: ArrayLike, *, reach: float = 2, shut_gates: Iterable[str] = ()
    ) -> NDArray[numpy.float64]:
        """The corners of a short way between two points. Raises RulesError if there is none."""
        with Call() as call:
            query = call.struct("mw_path_query")
            setattr(query, "from", point_of("start", start))
            query.to, query.reach = point_of("goal", goal), reach
            query.shut_gates, query.shut_gate_count = call.texts(shut_gates)
            path = call.result("mw_path", lib.mw_navmesh_path, self._data, query)
        return c.array_at(path, path.points, numpy.float64, (path.point_count, 3))
