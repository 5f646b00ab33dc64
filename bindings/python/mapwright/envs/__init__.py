"""Gymnasium environments with a new level at each reset. Importing this registers them."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ImportError('the environments need Gymnasium; install it with: pip install "gymnasium>=1.0"') from error

from ._base import TEST_SEEDS, TRAIN_SEEDS
from .cavern import CavernEnv
from .driving import CIRCUIT, DrivingEnv

__all__ = ["TEST_SEEDS", "TRAIN_SEEDS", "CavernEnv", "DrivingEnv"]

gymnasium.register("mapwright/City-v0", "mapwright.envs:DrivingEnv", max_episode_steps=1500)
gymnasium.register(
    "mapwright/Circuit-v0", "mapwright.envs:DrivingEnv", max_episode_steps=1500, kwargs={"recipe": CIRCUIT}
)
gymnasium.register("mapwright/Cavern-v0", "mapwright.envs:CavernEnv", max_episode_steps=1000)
