"""Driving along a route through a city, or round a circuit."""

import math
import numbers
from pathlib import Path
from typing import Any

import numpy
from gymnasium import spaces
from numpy.typing import NDArray

from .._call import Part
from .._native import Pointer, ffi
from .._settings import Settings, settings_of
from ..errors import UsageError
from ..level import Level
from ..recipe import Source
from ._base import LevelEnv, Seeds, steps

CITY = {"generator": "city", "size": 6, "block": 70, "jitter": 0.4, "warp": 0.4, "avenues": 4, "roundabouts": 0.08}
CIRCUIT = str(Path(__file__).with_name("circuit") / "race.yaml")

OBSERVATIONS: int = steps.CAR_OBSERVATIONS
REFUSALS = {
    steps.ENV_NO_ROAD: "has no road to drive on; use a city, or modules with a main path or a circuit",
    steps.ENV_TOO_STEEP: "leans by over 60 degrees, and this car cannot follow a loop or a corkscrew",
}


class DrivingEnv(LevelEnv[NDArray[numpy.float32], NDArray[numpy.float32]]):
    """An action is the steering, from left to right, and the pedals, from full brake to full throttle."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}

    def __init__(
        self,
        recipe: Source = CITY,
        set: Settings = (),
        *,
        seeds: Seeds = "train",
        distance: float = 600,
        obstacles: float = 4,
        road_width: float = 12,
        render_mode: str | None = None,
        render_size: int = 384,
    ) -> None:
        if isinstance(recipe, str) and recipe == CIRCUIT:
            # The car does not feel banking, and planning it takes over half of a reset.
            set = ["banking=0", *settings_of(set)]
        super().__init__(recipe, set, seeds, render_mode)
        limits: dict[str, tuple[object, float, float]] = {
            "distance": (distance, 10, 1e6),
            "obstacles": (obstacles, 0, 28),
            "road_width": (road_width, 3, 60),
            "render_size": (render_size, 16, 4096),
        }
        for name, (value, low, high) in limits.items():
            if not isinstance(value, numbers.Real):
                raise TypeError(f"{name} must be a number, not {value!r}")
            if not low <= float(value) <= high:
                raise UsageError(f"{name} must be from {low} to {high:.0f}, not {value}")
        self._rules = float(distance), float(obstacles), float(road_width)
        self._render_size = int(render_size)
        self._parts = Part.ROADS | Part.LANES
        if not self._generate(None)[1].roads:
            self._parts = Part.MESHES
        self._make_buffers()
        self.action_space = spaces.Box(-1, 1, (2,), numpy.float32)
        self.observation_space = spaces.Box(-1, 1, (OBSERVATIONS,), numpy.float32)

    def _make_buffers(self) -> None:
        seen = numpy.empty(OBSERVATIONS, numpy.float32)
        self._buffers = seen, ffi.from_buffer("float[]", seen)

    def _begin(self, level: Level) -> Pointer:
        refusal = ffi.new("env_refusal *")
        state = steps.car_make(level._data, ffi.new("car_rules *", self._rules), refusal)
        if state:
            return ffi.gc(state, steps.car_free)
        if refusal[0] == steps.ENV_NO_MEMORY:
            raise MemoryError
        raise UsageError(f"the {level.generator} level of seed {level.seed} {REFUSALS[refusal[0]]}")

    def step(
        self, action: NDArray[numpy.float32]
    ) -> tuple[NDArray[numpy.float32], float, bool, bool, dict[str, Any]]:
        state = self._running_state()
        try:
            steer, throttle = action.tolist() if isinstance(action, numpy.ndarray) else action
            is_valid = not math.isnan(steer + throttle)
        except (TypeError, ValueError):
            is_valid = False
        if not is_valid:
            raise UsageError(f"an action is two numbers from -1 to 1, not {action}")
        steps.car_step(state, steer, throttle)
        self._actions.fromlist([steer, throttle])
        return self._result({"progress": state.progress / state.length})

    def _replay(self) -> None:
        for steer, throttle in zip(self._actions[::2], self._actions[1::2], strict=True):
            steps.car_step(self._state, steer, throttle)

    def _observe(self) -> NDArray[numpy.float32]:
        seen: NDArray[numpy.float32] = self._buffers[0]
        steps.car_observe(self._state, self._buffers[1])
        return seen.copy()

    def _draw(self, level: Level) -> NDArray[numpy.uint8]:
        picture = numpy.empty((self._render_size, self._render_size, 3), numpy.uint8)
        steps.car_draw(self._state, ffi.from_buffer("uint8_t[]", picture), self._render_size)
        return picture

    @property
    def position(self) -> tuple[float, float]:
        """The car's x and z in the level."""
        state = self._running_state()
        return state.x, state.z
