"""The platformer, a tile a step."""

from typing import Any, SupportsIndex

import numpy
from gymnasium import spaces
from numpy.typing import NDArray

from .._call import Part, within
from .._native import Pointer, ffi
from .._settings import Settings
from ..errors import UsageError
from ..level import Level
from ..recipe import Source
from ..tiles import TileMap
from ._base import LevelEnv, Seeds, steps

CAVERN = {"generator": "cavern", "rooms": [3, 2], "room_size": [10, 10], "keys": 1, "collectibles": 3}

WAIT, LEFT, RIGHT, ACT = range(4)
ACTION_OF_MOVE = {"D": WAIT, "L": LEFT, "l": LEFT, "R": RIGHT, "r": RIGHT, "F": ACT, "U": ACT}


def _map_of(level: Level | None) -> TileMap:
    if level is None or level.tile_map is None:
        raise UsageError("there is no tile map to play; use a cavern recipe, and call reset")
    return level.tile_map


class CavernEnv(LevelEnv[dict[str, NDArray[Any]], SupportsIndex]):
    """The actions are to wait, to go left, to go right, and to flip gravity or rise in a jump."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 12}
    _parts = Part.NONE

    def __init__(
        self,
        recipe: Source = CAVERN,
        set: Settings = (),
        *,
        seeds: Seeds = "train",
        sight: int = 7,
        render_mode: str | None = None,
        render_scale: int = 12,
    ) -> None:
        super().__init__(recipe, set, seeds, render_mode)
        self._sight, self._scale = within("sight", sight, 1, 128), within("render_scale", render_scale, 1, 128)
        self._make_buffers()
        window, facts, *_ = self._buffers
        self.action_space = spaces.Discrete(4)
        tiles = spaces.Box(0, 1, window.shape, numpy.uint8)
        self.observation_space = spaces.Dict(tiles=tiles, facts=spaces.Box(-1, 1, facts.shape, numpy.float32))

    def _make_buffers(self) -> None:
        side = 2 * self._sight + 1
        window = numpy.empty((steps.PLAYER_CHANNELS, side, side), numpy.uint8)
        facts = numpy.empty(steps.PLAYER_FACTS, numpy.float32)
        self._buffers = window, facts, ffi.from_buffer("uint8_t[]", window), ffi.from_buffer("float[]", facts)

    def _begin(self, level: Level) -> Pointer:
        state = steps.player_make(_map_of(level)._data)
        if not state:
            raise MemoryError
        return ffi.gc(state, steps.player_free)

    def step(self, action: SupportsIndex) -> tuple[dict[str, NDArray[Any]], float, bool, bool, dict[str, Any]]:
        state, number = self._running_state(), within("an action", action, WAIT, ACT)
        steps.player_step(state, number)
        self._actions.append(number)
        return self._result({"keys": state.keys, "collectibles": state.collectibles})

    def _replay(self) -> None:
        for action in self._actions:
            steps.player_step(self._state, int(action))

    def _observe(self) -> dict[str, NDArray[Any]]:
        window, facts, to_window, to_facts = self._buffers
        steps.player_observe(self._state, to_window, self._sight, to_facts)
        return {"tiles": window.copy(), "facts": facts.copy()}

    def _draw(self, level: Level) -> NDArray[numpy.uint8]:
        tiles = _map_of(level)
        picture = numpy.empty((tiles.rows * self._scale, tiles.columns * self._scale, 3), numpy.uint8)
        steps.player_draw(self._state, ffi.from_buffer("uint8_t[]", picture), self._scale)
        return picture

    @property
    def position(self) -> tuple[int, int]:
        """The player's tile, as x and y."""
        state = self._running_state()
        return state.x, state.y

    def solution(self) -> list[int]:
        """Actions that win the current level from its start, as for learning by imitation."""
        return [ACTION_OF_MOVE[move] for move in _map_of(self.level).solution or "" if move != "J"]
