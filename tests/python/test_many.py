"""Batches, search and learning."""

import json
import signal

import mapwright
from support import COMMAND, EXAMPLES, FolderTestCase, rows_of, run

PATH = EXAMPLES / "cavern.yaml"
CAVERN = mapwright.Recipe(PATH)


class Many(FolderTestCase):
    def test_a_batch_gives_the_rows_of_the_command(self):
        ours, theirs, rows = self.folder / "ours.csv", self.folder / "theirs.csv", []
        sweep = {"movement": ["flip", "jump"], "rooms": [[3, 2], [4, 2]]}
        tally = mapwright.batch(CAVERN, range(5, 9), ours, sweep=sweep, check=True, on_row=rows.append)
        flags = ["--sweep=movement=flip,jump", "--sweep=rooms=[3, 2],[4, 2]", "--check"]
        run(COMMAND, "batch", PATH, "--seeds=5..8", *flags, "-o", theirs)
        self.assertEqual(rows_of(ours), rows_of(theirs))
        self.assertEqual([row.hash for row in rows], [row["hash"] for row in rows_of(theirs)])
        self.assertEqual((tally.passed, tally.failed), (16, 0))

    def test_failed_seeds_are_rows_and_shards_merge(self):
        recipe = CAVERN.replace({"require": "flips > 25", "attempts": 1})
        tables = [self.folder / f"{i}.csv" for i in (1, 2)]
        for i, table in enumerate(tables):
            mapwright.batch(recipe, range(1, 21), table, shard=(i + 1, 2))
        tally = mapwright.merge(tables, self.folder / "all.csv", self.folder / "all.html", recipe=recipe)
        failed = [int(row["seed"]) for row in rows_of(self.folder / "all.csv") if row["ok"] == "0"]
        self.assertEqual([row.seed for row in tally.failures], failed)
        self.assertTrue(0 < tally.failed < 20 == tally.failed + tally.passed)

    def test_an_interrupted_batch_resumes(self):
        table, journal, seeds = self.folder / "a.csv", self.folder / "a.resume", range(1, 10**9)

        def interrupt(row):
            if row.seed == 10:
                signal.raise_signal(signal.SIGINT)

        with self.assertRaises(KeyboardInterrupt):
            mapwright.batch(CAVERN, seeds, table, journal=journal, on_row=interrupt)
        self.assertFalse(table.exists())
        rows = []
        with self.assertRaises(mapwright.CancelledError):
            mapwright.batch(
                CAVERN, seeds, table, journal=journal, on_row=rows.append, progress=lambda *_: len(rows) < 5
            )
        self.assertEqual([(row.seed, row.hash) for row in rows[:2]], [(1, None), (2, None)])

    def test_search_finds_what_the_command_finds(self):
        states = []
        found = mapwright.search(CAVERN, maximize="flips", budget=60, seed=3, on_round=states.append)
        words = ["--maximize=flips", "--budget=60", "--seed=3", "-q", "-o", self.folder / "a.json"]
        run(COMMAND, "search", PATH, *words)
        self.assertEqual(found.level.hash, json.loads((self.folder / "a.json").read_text())["hash"])
        self.assertEqual((found.state.evaluations, found.state.score), (60, found.level.metrics["flips"]))
        self.assertGreater(len(states), 1)
        self.assertLess(mapwright.search(CAVERN, minimize="flips", on_round=lambda _: False).state.evaluations, 100)

    def test_a_taste_is_learnt_from_a_rule(self):
        rows = []
        mapwright.batch(CAVERN, range(40), self.folder / "{seed}.json", on_row=rows.append)
        paths = [
            self.folder / f"{row.seed}.json" for row in sorted(rows, key=lambda row: row.metrics["open_share"])
        ]
        learnt = mapwright.learn(paths[25:], paths[:15], self.folder / "taste.json")
        self.assertTrue(learnt.beats_chance)
        tasted = CAVERN.replace({"taste": self.folder / "taste.json"})
        self.assertGreater(tasted.generate(int(paths[-1].stem)).metrics["taste"], 0.5)
