"""What is placed in a level, and how it looks. Metres; +Y is up and the axes are right-handed, as in glTF."""

import numpy
from numpy.typing import NDArray

from . import _views as c
from ._native import ffi, from_c, lib


class Image(c.View):
    __slots__ = ()
    _shown = ("name", "mime_type")
    name = c.text()
    mime_type = c.text()
    data = c.array(numpy.uint8, "size")
    """The encoded file."""


class Texture(c.View):
    __slots__ = ()
    image = c.among(Image, "images")
    mag_filter, min_filter, wrap_s, wrap_t = c.plain(int), c.plain(int), c.plain(int), c.plain(int)


class Material(c.View):
    __slots__ = ()
    _shown = ("name",)
    name = c.text()
    base_color = c.array(numpy.float32, 4)
    """Linear RGBA."""
    emissive = c.array(numpy.float32, 3)
    metallic, roughness, alpha_cutoff = c.plain(float), c.plain(float), c.plain(float)
    alpha_mode = c.word("mw_alpha_mode", "MW_ALPHA_")
    double_sided = c.plain(bool)
    base_color_texture = c.among(Texture, "textures")
    normal_texture = c.among(Texture, "textures")
    emissive_texture = c.among(Texture, "textures")
    json = c.text()
    """All of it, as a glTF material whose texture indices are the level's."""


class Primitive(c.View):
    __slots__ = ()
    _shown = ("topology", "vertex_count")
    topology = c.word("mw_topology", "MW_")
    material = c.among(Material, "materials")
    vertex_count = c.plain(int)
    positions = c.array(numpy.float32, "vertex_count", 3)
    """In the space of the piece."""
    normals = c.optional_array(numpy.float32, "vertex_count", 3)
    tangents = c.optional_array(numpy.float32, "vertex_count", 4)

    @property
    def indices(self) -> NDArray[numpy.uint32]:
        """A row for each triangle, line or point. A triangle's front is counter-clockwise."""
        data = self._data
        return c.array_at(
            self._owner, data.indices, numpy.uint32, (data.index_count // data.topology, data.topology)
        )

    @property
    def attributes(self) -> dict[str, NDArray[numpy.float32]]:
        """By their glTF names, such as "TEXCOORD_0"."""
        count = self.vertex_count
        return {
            from_c(found.name): c.array_at(self._owner, found.values, numpy.float32, (count, found.components))
            for found in c.each(self._data.attributes, self._data.attribute_count)
        }


class Mesh(c.View):
    """Pieces that share a mesh have equal ones, which may be the keys of a dict."""

    __slots__ = ()
    _shown = ("name",)
    name = c.text()
    primitives = c.items(Primitive, "primitive_count")


class Placed(c.View):
    """Scale, then rotate, then move."""

    __slots__ = ()
    position = c.vector("transform.position")
    rotation = c.vector("transform.rotation", 4)
    """A unit quaternion: x, y, z, w."""
    scale = c.vector("transform.scale")

    @property
    def matrix(self) -> NDArray[numpy.float64]:
        """4 x 4, for column vectors: `matrix @ (x, y, z, 1)`."""
        columns = numpy.empty((4, 4))
        lib.mw_transform_to_matrix(ffi.addressof(self._data, "transform"), ffi.from_buffer("double[]", columns))
        return columns.T


class Bone(Placed):
    """As posed, in the space of the piece. It runs along its +Y."""

    __slots__ = ()
    _shown = ("name",)
    name = c.text()
    parent = c.index()


class Socket(Placed):
    """As posed, in the space of the piece. It points out along its -Z."""

    __slots__ = ()
    _shown = ("name", "type")
    name, type = c.text(), c.text()
    piece = c.index()
    """What it is joined to, among the level's pieces."""
    socket = c.index()


class Piece(Placed):
    __slots__ = ()
    _shown = ("id", "kind", "name")
    id, kind = c.text(), c.text()
    name = c.optional_text()
    """The stem of the file that it came from."""
    mesh, collider = c.among(Mesh, "meshes"), c.among(Mesh, "meshes")
    bones = c.items(Bone, "bone_count")
    sockets = c.items(Socket, "socket_count")
    dials = c.numbers("dial_count")
    properties = c.values("property_count")


class Failure(c.View):
    """A place where planning tried something that did not fit."""

    __slots__ = ()
    _shown = ("cause", "count")
    position = c.vector()
    cause = c.text()
    count = c.plain(int)
