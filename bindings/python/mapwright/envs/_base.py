"""What the environments share: the recipe, the ranges of seeds, and the outcome of a step."""

import abc
import array
from typing import Any, Literal, TypeAlias, TypeVar

import gymnasium
import numpy
from numpy.typing import NDArray

from .._call import Part, whole
from .._native import Pointer, ffi, open_library
from .._settings import Settings
from ..batches import ends_of
from ..errors import RulesError, UsageError
from ..level import Level
from ..recipe import Source, recipe_of

steps = open_library("libmapwright_environments.so")

TRAIN_SEEDS = range(0, 1_000_000_000)
TEST_SEEDS = range(1_000_000_000, 2_000_000_000)

Seeds: TypeAlias = Literal["train", "test"] | range
Observation = TypeVar("Observation")
Action = TypeVar("Action")

OUTCOMES = {value: name.removeprefix("ENV_").lower() for value, name in ffi.typeof("env_outcome").elements.items()}
DRAWS = 20  # of a seed whose rules can be met


class LevelEnv(gymnasium.Env[Observation, Action], abc.ABC):
    """`level` is that of the current episode."""

    _parts: Part
    _buffers: tuple[Any, ...]

    def __init__(self, recipe: Source, set: Settings, seeds: Seeds, render_mode: str | None) -> None:
        if render_mode not in (None, "rgb_array"):
            raise UsageError(f'render_mode must be "rgb_array" or None, not {render_mode!r}')
        named = {"train": TRAIN_SEEDS, "test": TEST_SEEDS}
        if isinstance(seeds, str) and seeds not in named:
            raise UsageError(f'seeds must be "train", "test" or a range, not {seeds!r}')
        self._first_seed, self._last_seed = ends_of(named[seeds] if isinstance(seeds, str) else seeds)
        self.recipe = recipe_of(recipe, set)
        self.render_mode = render_mode
        self.level: Level | None = None
        self._state: Pointer = None
        self._actions = array.array("d")  # of this episode

    @abc.abstractmethod
    def _make_buffers(self) -> None:
        """Sets `_buffers`, the arrays that C writes observations to and the pointers to them."""

    @abc.abstractmethod
    def _replay(self) -> None:
        """Takes the state through `_actions`."""

    @abc.abstractmethod
    def _begin(self, level: Level) -> Pointer:
        """The state in C, which frees itself."""

    @abc.abstractmethod
    def _observe(self) -> Observation: ...

    @abc.abstractmethod
    def _draw(self, level: Level) -> NDArray[numpy.uint8]: ...

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`seed` starts a sequence of levels within the range. options={"level_seed": N} names one level."""
        super().reset(seed=int(seed) if isinstance(seed, numpy.integer) else seed)
        for name in (options or {}).keys() - {"level_seed"}:
            raise UsageError(f'reset has no option "{name}"; its only one is "level_seed"')
        named = (options or {}).get("level_seed")
        level_seed, level = self._generate(None if named is None else whole("level_seed", named))
        self._state, self.level, self._actions = self._begin(level), level, array.array("d")
        return self._observe(), {"level_seed": level_seed}

    def _generate(self, seed: int | None) -> tuple[int, Level]:
        failures = 0
        while True:
            drawn = seed
            if drawn is None:
                drawn = int(
                    self.np_random.integers(self._first_seed, self._last_seed, dtype=numpy.uint64, endpoint=True)
                )
            try:
                return drawn, self.recipe.generate(drawn, parts=self._parts)
            except RulesError:
                failures += 1
                if seed is not None or failures == DRAWS:
                    raise

    def _running_state(self) -> Pointer:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._state

    def _result(self, info: dict[str, Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        result = self._state.result
        outcome = result.outcome
        if outcome:
            info["outcome"] = OUTCOMES[outcome]
        return self._observe(), result.reward, outcome != 0, False, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self._running_state()
        assert self.level is not None
        return self._draw(self.level)

    def close(self) -> None:
        self._state = self.level = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle plays the episode again, up to the same step."""
        return {**vars(self), "_state": None, "_buffers": (), "_actions": self._actions[:]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_buffers()
        if self.level is not None:
            self._state = self._begin(self.level)
            self._replay()
