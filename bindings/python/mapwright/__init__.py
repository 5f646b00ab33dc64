"""A recipe and a seed become a game level that is checked to be playable.

recipe = mapwright.Recipe("mine.yaml", {"count": 100})
level = recipe.generate(seed=7)
level.write("mine.glb")
"""

from . import _native
from ._call import Part, Progress, limits
from ._output import Output
from ._settings import Settings
from .batches import Row, Tally, batch, merge
from .checks import Finding, Report, check
from .errors import (
    CancelledError,
    CheckError,
    Error,
    FileError,
    InputError,
    LimitError,
    MapwrightWarning,
    OutOfMemoryError,
    RulesError,
    UsageError,
)
from .evolution import SearchResult, SearchState, search
from .ground import HeightField
from .level import Level
from .navigation import Navmesh, Route
from .pieces import Material, Mesh, Piece, Primitive
from .recipe import Recipe, describe, generate, schema
from .roads import RoadNetwork
from .taste import Learnt, learn
from .tiles import Tile, TileMap

__version__ = _native.from_c(_native.lib.mw_version())

__all__ = [
    "CancelledError",
    "CheckError",
    "Error",
    "FileError",
    "Finding",
    "HeightField",
    "InputError",
    "Learnt",
    "Level",
    "LimitError",
    "MapwrightWarning",
    "Material",
    "Mesh",
    "Navmesh",
    "OutOfMemoryError",
    "Output",
    "Part",
    "Piece",
    "Primitive",
    "Progress",
    "Recipe",
    "Report",
    "RoadNetwork",
    "Route",
    "Row",
    "RulesError",
    "SearchResult",
    "SearchState",
    "Settings",
    "Tally",
    "Tile",
    "TileMap",
    "UsageError",
    "batch",
    "check",
    "describe",
    "generate",
    "learn",
    "limits",
    "merge",
    "schema",
    "search",
]
