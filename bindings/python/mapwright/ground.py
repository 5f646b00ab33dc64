"""The ground of a terrain or a city."""

import numpy

from . import _views as c


class Layer(c.View):
    """A kind of ground, such as sand or snow."""

    __slots__ = ()
    _shown = ("name",)
    name = c.text()
    color = c.array(numpy.float32, 3)
    """Linear RGB."""


class HeightField(c.View):
    """Arrays are indexed by [row, column], which is [z, x]. One is None if its Part was not asked for."""

    __slots__ = ()
    _shown = ("columns", "rows")
    columns, rows = c.plain(int), c.plain(int)
    origin, size = c.vector(), c.vector()
    sea_level = c.plain(float)
    heights = c.optional_array(numpy.float32, "rows", "columns")
    normals = c.optional_array(numpy.float32, "rows", "columns", 3)
    weights = c.optional_array(numpy.uint8, "rows", "columns", "layer_count")
    """Of each layer; they sum to 255."""
    colors = c.optional_array(numpy.uint8, "rows", "columns", 3)
    """sRGB."""
    layers = c.items(Layer, "layer_count")
    lattice = c.optional_array(numpy.float64, "lattice_rows", "lattice_columns", 3)
    """The control point at [R, C] has the id "pC_R"."""
