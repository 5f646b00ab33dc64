"""Trains a driver by the cross-entropy method, and then tests it on maps that it has never seen."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import Any

import gymnasium
import numpy
from numpy.typing import NDArray

Vector = NDArray[numpy.floating[Any]]

POPULATION, ELITE, MAPS_A_ROUND = 40, 8, 5
SIDEWAYS = [1, 2, 4, 6, 8, 10, 12]  # the observations that a mirror negates
WEIGHTS = 14 + 17


@cache
def environment(name: str, seeds: str) -> gymnasium.Env[Vector, Vector]:
    return gymnasium.make(f"mapwright.envs:mapwright/{name}-v0", seeds=seeds)


def driver(weights: Vector) -> Callable[[Vector], Vector]:
    """A linear policy that treats left and right alike. It sees how near each ray's hit is."""
    steer, pedals = weights[:14], weights[14:]

    def act(seen: Vector) -> Vector:
        sideways, near = seen[SIDEWAYS] * (1, 5, 1, 1, 1, 1, 1), 1 / (1 + 6 * seen[13:])
        left, right = near[:7], near[:7:-1]
        odd = numpy.concatenate((sideways, left - right))
        even = numpy.concatenate((numpy.abs(sideways), left + right, (near[7], 4 * seen[0], 1)))
        return numpy.array((steer @ odd, pedals @ even))

    return act


def episode(env: gymnasium.Env[Vector, Vector], seed: int, act: Callable[[Vector], Vector]) -> tuple[float, str]:
    observation, info = env.reset(seed=seed)
    total, is_over, idle = 0.0, False, 0
    while not is_over and idle < 50:
        observation, reward, terminated, truncated, info = env.step(act(observation))
        total, is_over = total + float(reward), terminated or truncated
        idle = idle + 1 if float(reward) < 0.01 else 0
    return total, info.get("outcome", "stopped")


def fitness(name: str, seeds: range, weights: Vector) -> float:
    return float(numpy.mean([episode(environment(name, "train"), seed, driver(weights))[0] for seed in seeds]))


def train(name: str, rounds: int, processes: int) -> Vector:
    random = numpy.random.default_rng(1)
    mean, spread = numpy.zeros(WEIGHTS), numpy.full(WEIGHTS, 0.5)
    start = time.monotonic()
    with ProcessPoolExecutor(processes) as pool:
        for turn in range(rounds):
            drivers = mean + spread * random.standard_normal((POPULATION, WEIGHTS))
            maps = range(turn * MAPS_A_ROUND, (turn + 1) * MAPS_A_ROUND)
            returns = numpy.array(list(pool.map(partial(fitness, name, maps), drivers, chunksize=4)))
            elite = drivers[numpy.argsort(returns)[-ELITE:]]
            mean, spread = elite.mean(axis=0), 0.7 * spread + 0.3 * elite.std(axis=0) + 0.01
            if turn % 5 == 4:
                print(f"{time.monotonic() - start:4.0f} s, round {turn + 1}: mean return {returns.mean():.1f}")
    return mean


def report(label: str, name: str, maps: int, act: Callable[[Vector], Vector]) -> None:
    returns, outcomes = zip(*(episode(environment(name, "test"), seed, act) for seed in range(maps)), strict=True)
    ends = ", ".join(f"{count} {outcome}" for outcome, count in Counter(outcomes).most_common())
    print(f"{label} on {maps} unseen maps: mean return {numpy.mean(returns):.1f} ({ends})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--env", choices=["City", "Circuit"], default="City")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--maps", type=int, default=100, help="to test on")
    flags = parser.parse_args()
    weights = train(flags.env, flags.rounds, flags.processes)
    random = numpy.random.default_rng(2)
    report("A random policy", flags.env, flags.maps, lambda _: random.uniform(-1, 1, 2))
    report("The trained policy", flags.env, flags.maps, driver(weights))


if __name__ == "__main__":
    main()
