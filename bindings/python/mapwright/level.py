"""A level, and what can be done with one."""

from collections.abc import Callable
from typing import Unpack

from . import _views as c
from ._call import Call, Part, Progress, read_file, whole
from ._native import Pointer, StrPath, absolute, ffi, lib, to_c
from ._output import Output, output_of, spare
from .checks import Report, report_of
from .errors import UsageError
from .ground import HeightField
from .navigation import Navmesh, Route
from .pieces import Failure, Image, Material, Mesh, Piece, Texture
from .roads import RoadNetwork
from .tiles import TileMap


class Level(c.View):
    """It never changes, so threads may share it. Its arrays are read-only views that keep it alive.

    Recipe.generate and Level.load make one.
    """

    __slots__ = ("__weakref__", "_recipe_file")
    _recipe_file: str | None
    _shown = ("generator", "seed", "hash")
    generator = c.text()
    seed = c.plain(int)
    hash = c.plain("{:016x}".format)
    """Of the plan and its assets: equal hashes mean equal geometry."""
    parts = c.plain(Part)
    plan_seconds, build_seconds = c.plain(float), c.plain(float)
    metrics = c.numbers("metric_count")
    code = c.optional_text()

    pieces = c.items(Piece, "piece_count")
    positions = c.column("pieces", "piece_count", "transform.position")
    """A row for each piece, as are `rotations` and `scales`."""
    rotations = c.column("pieces", "piece_count", "transform.rotation", 4)
    scales = c.column("pieces", "piece_count", "transform.scale")
    meshes = c.items(Mesh, "mesh_count")
    materials = c.items(Material, "material_count")
    textures = c.items(Texture, "texture_count")
    images = c.items(Image, "image_count")
    routes = c.items(Route, "route_count")
    failures = c.items(Failure, "failure_count")
    navmesh = c.child(Navmesh)
    height_field = c.child(HeightField)
    tile_map = c.child(TileMap)
    roads = c.child(RoadNetwork)

    def __init__(self, owner: Pointer = None, data: Pointer | None = None) -> None:
        if not isinstance(owner, ffi.CData):
            raise TypeError("a level comes from Recipe(path).generate(seed), or from Level.load(path)")
        super().__init__(owner, data)

    @staticmethod
    def load(
        path: StrPath, *, parts: Part = Part.ALL, threads: int = 1, accept_changed_assets: bool = False
    ) -> "Level":
        """Builds a saved level again, with no search."""
        with Call(threads=threads, parts=parts) as call:
            call.allow_interrupts()
            call.data.accept_changed_assets = bool(accept_changed_assets)
            level = call.result("mw_level", lib.mw_level_load, to_c(absolute(path)))
        return level_of(level)

    def piece(self, id: str) -> Piece:
        for piece in self.pieces:
            if piece.id == id:
                return piece
        raise KeyError(id)

    def edit(self, *edits: str, seed: int = 1, threads: int = 1, progress: Progress | None = None) -> "Level":
        """A new level, changed by lines such as "reroll m12". `seed` picks among the results of a reroll."""
        with Call(threads=threads, parts=self._data.parts, progress=progress) as call:
            call.allow_interrupts()
            edited = call.result(
                "mw_level", lib.mw_level_edit_copy, self._data, *call.texts(edits), whole("seed", seed)
            )
        return level_of(edited, self._recipe_file)

    def check(self, *, threads: int = 1) -> Report:
        """Verifies the generator's promises. A fault is in the report, and is not raised."""
        with Call(threads=threads) as call:
            call.allow_interrupts()
            report = report_of(call, lib.mw_level_check, self._data)
        return Report(report)

    def write(self, *paths: StrPath, threads: int = 1, **output: Unpack[Output]) -> None:
        """Each path's extension names its format. No file is replaced until all have been written."""
        spare(self._recipe_file, paths)
        self._write(paths, threads, output, None)

    def to_files(self, *paths: StrPath, threads: int = 1, **output: Unpack[Output]) -> dict[str, bytes]:
        """What `write` would write, by path. Some formats have further files beside the one named."""
        files: dict[str, bytearray] = {}
        self._write(paths, threads, output, files)
        return {path: bytes(data) for path, data in files.items()}

    def to_bytes(self, format: str, *, threads: int = 1, **output: Unpack[Output]) -> bytes:
        """The one file of a format such as "glb" or "height.png"."""
        files = self.to_files(f"level.{format.lstrip('.')}", threads=threads, **output)
        if len(files) > 1:
            raise UsageError(f"{format} is several files ({', '.join(files)}); use to_files or write")
        return files.popitem()[1]

    def _write(
        self, paths: tuple[StrPath, ...], threads: int, output: Output, files: dict[str, bytearray] | None
    ) -> None:
        if not paths:
            raise UsageError('name a file to write, such as "level.glb"')
        with Call(threads=threads) as call:
            lib.mw_level_write(
                self._data, *call.texts(paths), output_of(call, output, files), call.data, call.error
            )

    def _repr_png_(self) -> bytes | None:
        """Notebooks show this."""
        if self.tile_map:
            return self.to_bytes("png", size=800)
        if self.meshes:
            return self.to_bytes("png", size=800, view="iso")
        field = self.height_field
        return self.to_bytes("png", size=800) if field and field.heights is not None else None

    def __reduce__(self) -> tuple[Callable[[str, bytes, int], "Level"], tuple[str, bytes, int]]:
        """A pickle holds the saved level, so its assets must be at the same paths when it is opened."""
        path = absolute("level.json")
        return _unpickle, (path, self.to_files(path).popitem()[1], self._data.parts)


def level_of(data: Pointer, recipe_file: str | None = None) -> Level:
    level = Level(data)
    level._recipe_file = recipe_file
    return level


def _unpickle(path: str, saved: bytes, parts: int) -> Level:
    with Call(parts=parts, reader=lambda name: saved if name == path else read_file(name)) as call:
        level = call.result("mw_level", lib.mw_level_load, to_c(path))
    return level_of(level)
