"""Timings that need the Python package. binding.py runs this in build/python, and it prints one JSON value."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import mapwright
import numpy


def generating(recipe_path: str, first: str, last: str) -> list[float]:
    """Each time includes freeing the level before."""
    recipe, seconds = mapwright.Recipe(recipe_path), []
    for seed in range(int(first), int(last) + 1):
        start = time.process_time()
        recipe.generate(seed)
        seconds.append(time.process_time() - start)
    return seconds


def follow_route(seen: Any) -> Any:
    speed, _, offset, _, askew, _, near, _, middle, _, far = seen[:11].tolist()
    pedals = 8 - 12 * min(max(abs(middle), abs(far)), 0.4) - 25 * speed
    return numpy.array([0.7 * near + 0.9 * askew - 7 * offset, pedals], numpy.float32)


def keep_upright(seen: Any) -> int:
    return int(seen[2] + seen[3] > 0)


def steps_a_second(name: str, policy: Callable[[Any], Any]) -> float:
    """Records what the policy does, and then times the same steps and resets without it."""
    env, actions = gymnasium.make(name), []
    seen = env.reset(seed=1)[0]
    for _ in range(40_000):
        actions.append(policy(seen))
        seen, _, terminated, truncated, _ = env.step(actions[-1])
        if terminated or truncated:
            seen = env.reset()[0]
    start = time.process_time()
    env.reset(seed=1)
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return len(actions) / (time.process_time() - start)


def stepping() -> dict[str, float]:
    rates = {
        name: steps_a_second(f"mapwright.envs:mapwright/{name}-v0", follow_route) for name in ("City", "Circuit")
    }
    return {"CartPole": steps_a_second("CartPole-v1", keep_upright), **rates}


def resetting(name: str) -> list[int]:
    """Resident bytes after 1,000 resets and after 10,000."""
    env, sizes = gymnasium.make(f"mapwright.envs:mapwright/{name}-v0"), []
    for seed in range(1, 10_001):
        env.reset(seed=seed)
        if seed in (1000, 10_000):
            sizes.append(4096 * int(Path("/proc/self/statm").read_text().split()[1]))
    return sizes


if __name__ == "__main__":
    modes: dict[str, Callable[..., object]] = {
        "generating": generating,
        "stepping": stepping,
        "resetting": resetting,
    }
    print(json.dumps(modes[sys.argv[1]](*sys.argv[2:])))
