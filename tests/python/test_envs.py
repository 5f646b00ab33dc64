import copy
import pickle
import re
import sys
import unittest
import warnings
from collections import Counter

import gymnasium
import mapwright
import numpy
from gymnasium.utils.env_checker import check_env, data_equivalence
from mapwright.envs import TEST_SEEDS, TRAIN_SEEDS
from support import EXAMPLES, resident_bytes, run

NAMES = "mapwright/City-v0", "mapwright/Circuit-v0", "mapwright/Cavern-v0"


def follow_route(seen):
    """Slowly, and blind to obstacles."""
    bend = max(abs(seen[8]), abs(seen[10]))
    return numpy.array([0.7 * seen[6] + 0.9 * seen[4] - 7 * seen[2], 8 - 12 * min(bend, 0.4) - 25 * seen[0]])


def drive(env, seed, policy):
    seen, total, is_over = env.reset(seed=seed)[0], 0, False
    while not is_over:
        seen, reward, terminated, truncated, info = env.step(policy(seen))
        total, is_over = total + reward, terminated or truncated
    return info.get("outcome"), total


class Every(unittest.TestCase):
    def test_passes_the_checker(self):
        for name in NAMES:
            with self.subTest(name), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make(name).unwrapped)

    def test_has_a_new_level_at_each_reset_from_its_own_range(self):
        for name in NAMES:
            for seeds, allowed in ("train", TRAIN_SEEDS), ("test", TEST_SEEDS), (range(5, 900), range(5, 900)):
                env = gymnasium.make(name, seeds=seeds)
                drawn = {
                    env.reset(seed=seed)[1]["level_seed"]: env.unwrapped.level.hash for seed in (1, None, None, 1)
                }
                self.assertEqual(len(set(drawn.values())), 3)
                self.assertTrue(all(seed in allowed for seed in drawn))
            env.reset(options={"level_seed": 7})
            self.assertEqual(env.unwrapped.level.hash, env.unwrapped.recipe.generate(7).hash)

    def test_draws_what_happens(self):
        for name, action in zip(NAMES, ([0, 1], [0, 1], 3), strict=True):
            env = gymnasium.make(name, render_mode="rgb_array")
            env.reset(seed=1)
            first = env.render()
            for _ in range(9):
                env.step(numpy.float32(action) if isinstance(action, list) else action)
            self.assertGreater(len(numpy.unique(first.reshape(-1, 3), axis=0)), 8)
            self.assertTrue((env.render() != first).any())

    def test_vectors_in_processes_equal_those_in_one(self):
        for name in NAMES:
            runs = []
            for mode in "sync", "async":
                envs = gymnasium.make_vec(name, 2, vectorization_mode=mode, max_episode_steps=25)
                envs.reset(seed=3), envs.action_space.seed(3)
                runs.append([envs.step(envs.action_space.sample())[1] for _ in range(60)])
                envs.close()
            numpy.testing.assert_array_equal(*runs)
            self.assertTrue(numpy.any(runs[0]))

    def test_a_copy_goes_on_as_the_original_would(self):
        def play(env, actions):
            return [*map(env.step, actions), env.render(), env.reset()]

        for name in NAMES:
            env = gymnasium.make(name, render_mode="rgb_array")
            unused = copy.deepcopy(env)
            self.assertTrue(data_equivalence(env.reset(seed=2), unused.reset(seed=2), exact=True))
            actions = env.unwrapped.solution()[:40] if name == NAMES[2] else [numpy.float32([0.01, 1])] * 40
            for action in actions[:20]:
                env.step(action)
            copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
            expected = play(env, actions[20:])
            for other in copies:
                self.assertTrue(data_equivalence(play(other, actions[20:]), expected, exact=True), name)

    def test_takes_numpy_s_integers(self):
        env = gymnasium.make(NAMES[2], sight=numpy.int8(100), render_scale=numpy.uint8(20), render_mode="rgb_array")
        seen, info = env.reset(seed=numpy.int64(3))
        self.assertEqual(info, env.reset(seed=3)[1])
        self.assertEqual((seen["tiles"].shape, env.render().shape), ((6, 201, 201), (400, 600, 3)))

    def test_resets_leave_memory_flat(self):
        for name in NAMES[0], NAMES[2]:
            env = gymnasium.make(name)
            for seed in range(450):
                if seed == 50:
                    before = resident_bytes()
                env.reset(seed=seed)
            self.assertLess(resident_bytes() - before, 2**21)

    def test_refuses_what_it_cannot_play(self):
        cases = [
            (NAMES[0], {"recipe": {"generator": "cavern"}}, "no road"),
            (NAMES[0], {"recipe": EXAMPLES / "ribbon.yaml"}, "leans"),
            (NAMES[0], {"distance": -1}, "distance must be"),
            (NAMES[2], {"recipe": {"generator": "city", "size": 3}}, "cavern recipe"),
            (NAMES[2], {"seeds": "valid"}, "seeds must be"),
        ]
        for name, options, words in cases:
            with self.subTest(words), self.assertRaisesRegex(mapwright.UsageError, words):
                gymnasium.make(name, **options).reset(seed=1)


class Driving(unittest.TestCase):
    def test_routes_can_be_driven_and_pay_by_the_metre(self):
        for name in NAMES[:2]:
            env = gymnasium.make(name, obstacles=0, distance=500, max_episode_steps=4000)
            outcomes = [drive(env, seed, follow_route) for seed in range(15)]
            self.assertEqual(Counter(outcome for outcome, _ in outcomes), {"goal": 15})
            metres = 500 if name == NAMES[0] else env.unwrapped.level.routes[0].length
            self.assertAlmostEqual(outcomes[-1][1], metres / 10 + 10, delta=1.5)

    def test_the_edge_and_obstacles_end_an_episode(self):
        for name, edge in zip(NAMES, ("off_road", "collision"), strict=False):
            env = gymnasium.make(name, obstacles=0)
            self.assertEqual(drive(env, 1, lambda _: numpy.array([0.3, 1]))[0], edge)
            crowded = gymnasium.make(name, obstacles=20)
            self.assertEqual(drive(crowded, 1, follow_route)[0], "collision")

    def test_a_circuit_is_the_example_s_and_is_banked_only_on_request(self):
        for asked, banking in ({"count": 28}, 0), ({"count": 28, "banking": 5}, 5):
            env = gymnasium.make(NAMES[1], set=asked)
            env.reset(options={"level_seed": 4})
            same = mapwright.generate(EXAMPLES / "race.yaml", 4, {"count": 28, "banking": banking})
            self.assertEqual(env.unwrapped.level.hash, same.hash)

    def test_side_rays_measure_the_street(self):
        recipe = {"generator": "city", "size": 3, "remove": 0, "lane_width": 4}
        env = gymnasium.make(NAMES[0], recipe=recipe, obstacles=0)
        seen = env.reset(seed=1)[0]
        for _ in range(25):
            seen = env.step(numpy.float32([0, 1]))[0]
        numpy.testing.assert_allclose(40 * seen[[13, 27]], [6, 2], atol=0.05)

    def test_a_track_is_as_wide_at_its_joints_as_between_them(self):
        env, widths = gymnasium.make(NAMES[1], obstacles=0), []

        def measure(seen):
            widths.append(40 * (seen[13] + seen[27]))
            return follow_route(seen)

        for seed in range(4):
            drive(env, seed, measure)
        self.assertGreater(min(widths), 9)

    def test_the_example_learns(self):
        output = run(sys.executable, EXAMPLES / "training/train_driver.py", "--rounds=6", "--maps=20").stdout
        at_random, trained = (float(number) for number in re.findall(r"maps: mean return (\S+)", output))
        self.assertGreater(trained, at_random + 3)


class Cavern(unittest.TestCase):
    def test_the_solution_wins(self):
        for settings in (
            {},
            {"movement": "jump"},
            {"movement": "jump", "jump_height": 2, "jump_distance": 5, "keys": 2},
        ):
            env = gymnasium.make(NAMES[2], set=settings)
            for seed in range(60):
                env.reset(seed=seed)
                for action in env.unwrapped.solution():
                    *_, info = env.step(action)
                self.assertEqual((info.get("outcome"), info["keys"]), ("goal", settings.get("keys", 1)))

    def test_the_player_sees_the_map_and_keeps_out_of_walls(self):
        env, ends = gymnasium.make(NAMES[2], sight=1, set={"movement": "jump"}), Counter()
        env.action_space.seed(1)
        for seed in range(25):
            env.reset(seed=seed)
            tiles, is_over = numpy.pad(env.unwrapped.level.tile_map.tiles, 1, constant_values=1), False
            while not is_over:
                seen, _, terminated, truncated, info = env.step(env.action_space.sample())
                (x, y), is_over = env.unwrapped.position, terminated or truncated
                around = tiles[y : y + 3, x : x + 3]
                self.assertTrue((seen["tiles"][:2] == [around == 1, around > 1]).all())
                self.assertFalse(seen["tiles"][[0, 2], 1, 1].any())
                self.assertEqual(around[1, 1] > 1, info.get("outcome") == "hazard")
            ends[info.get("outcome")] += 1
        self.assertGreater(ends["hazard"], 0)
