import json
import logging
import os
import shutil
import signal
import sys
import time
from pathlib import Path
from unittest import mock

import distributed
import mapwright
from mapwright import cluster
from support import COMMAND, EXAMPLES, FolderTestCase, files_in, rows_of, run

CAVERN = EXAMPLES / "cavern.yaml"
DASK = Path(sys.executable).with_name("mapwright-dask")


class Cluster(FolderTestCase):
    @classmethod
    def setUpClass(cls):
        options = {"threads_per_worker": 1, "dashboard_address": None, "silence_logs": logging.CRITICAL}
        cls.local = cls.enterClassContext(distributed.LocalCluster(n_workers=2, host="127.0.0.1", **options))
        cls.client = cls.enterClassContext(distributed.Client(cls.local))

    def outputs(self, side, *names):
        (self.folder / side).mkdir(exist_ok=True)
        return [self.folder / side / name for name in names]

    def assert_same_as_command(self, recipe, flags, *names, code=0):
        run(COMMAND, "batch", recipe, *flags, *(f"-o{path}" for path in self.outputs("one", *names)), code=code)
        self.assertEqual(rows_of(self.folder / "many/a.csv"), rows_of(self.folder / "one/a.csv"))
        ours, theirs = (files_in(self.folder / side) | {"a.csv": b""} for side in ("many", "one"))
        self.assertEqual(sorted(ours), sorted(theirs))
        self.assertEqual([name for name in ours if ours[name] != theirs[name]], [])

    def test_workers_need_none_of_the_files(self):
        kit, hidden = self.folder / "kit", self.folder / "hidden"
        shutil.copytree(EXAMPLES / "kits/mine", kit / "kits/mine")
        path = shutil.copy(EXAMPLES / "mine.yaml", kit)
        names = "a.csv", "{value}/{seed:03}.json", "{value}/{seed}.gltf"

        def hide(_, done):
            if done == 0 and kit.exists():
                kit.rename(hidden)
            if done == 1:
                hidden.rename(kit)

        # The first task is held back until the files have gone.
        distributed.fire_and_forget(self.client.map(time.sleep, [0.5, 0.51], priority=9))
        recipe, outputs = mapwright.Recipe(path), self.outputs("many", *names)
        cluster.batch(self.client, recipe, range(1, 7), *outputs, sweep={"count": [12, 16]}, progress=hide)
        self.assert_same_as_command(path, ["--seeds=1..6", "--sweep=count=12,16"], *names)

    def test_a_killed_worker_loses_and_repeats_no_seed(self):
        victims, killed = list(self.client.run(os.getpid).values()), []

        def kill(_, done):
            if done > 0.2 and not killed:
                killed.append(done)
                os.kill(victims[0], signal.SIGKILL)

        outputs = self.outputs("many", "a.csv", "{seed}.json")
        tally = cluster.batch(
            self.client, mapwright.Recipe(CAVERN), range(1, 401), *outputs, check=True, progress=kill
        )
        self.assertLess(killed[0], 0.9)
        self.assertEqual(tally.passed, 400)
        self.assert_same_as_command(CAVERN, ["--seeds=1..400", "--check"], "a.csv", "{seed}.json")
        self.client.wait_for_workers(2)

    def test_a_stopped_batch_resumes_and_another_is_refused(self):
        recipe, outputs, seen = mapwright.Recipe(CAVERN), self.outputs("many", "a.csv", "{seed}.tmj"), []
        with self.assertRaises(mapwright.CancelledError):
            cluster.batch(self.client, recipe, range(1, 101), *outputs, progress=lambda _, done: done < 0.3)
        with self.assertRaisesRegex(mapwright.UsageError, "finish that batch"):
            cluster.batch(self.client, recipe.replace({"keys": 1}), range(1, 101), *outputs)
        cluster.batch(
            self.client,
            recipe,
            range(1, 101),
            *outputs,
            shared_folder=True,
            progress=lambda _, done: seen.append(done),
        )
        self.assertGreaterEqual(seen[0], 0.3)
        self.assert_same_as_command(CAVERN, ["--seeds=1..100"], "a.csv", "{seed}.tmj")

    def test_mistakes_are_found_before_the_work(self):
        recipe = mapwright.Recipe(CAVERN)
        for outputs, words in ([], "name a table"), (["a.xyz"], "a.xyz"), (["{seed}.xyz"], "xyz"):
            with self.subTest(words), self.assertRaisesRegex(mapwright.UsageError, words):
                cluster.batch(self.client, recipe, range(10**9), *self.outputs("many", *outputs))
        self.assertEqual(os.listdir(self.folder / "many"), [])

    def test_a_last_output_that_cannot_be_written_is_found_before_the_work(self):
        (self.folder / "taken.html").mkdir()
        for name, words in ("absent/a.html", "no folder"), ("taken.html", "is a folder"):
            with self.subTest(name), self.assertRaisesRegex(mapwright.FileError, words):
                cluster.batch(self.client, CAVERN, range(10**9), self.folder / "a.csv", self.folder / name)
        self.assertEqual(os.listdir(self.folder), ["taken.html"])

    def test_a_machine_without_the_package_is_named(self):
        def run_batch():
            cluster.batch(self.client, CAVERN, range(1), self.folder / "a.csv")

        with mock.patch.dict(sys.modules, mapwright=None):  # the scheduler is in this process
            self.assertRaisesRegex(mapwright.UsageError, "the scheduler cannot import", run_batch)
        worker = min(self.client.nthreads())
        hide = "import sys, mapwright; sys.modules.update(hidden=mapwright, mapwright=None)"
        show = "import sys; sys.modules['mapwright'] = sys.modules.pop('hidden')"
        self.client.run(exec, hide, {}, workers=[worker])
        self.addCleanup(self.client.run, exec, show, {}, workers=[worker])
        self.assertRaisesRegex(mapwright.UsageError, f"{worker} cannot import", run_batch)

    def test_an_empty_cluster_and_a_lost_one_are_told_of(self):
        options = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
        with distributed.LocalCluster(n_workers=0, silence_logs=logging.CRITICAL, **options) as local:
            with distributed.Client(local.scheduler_address, set_as_default=False, timeout=1) as client:
                with (
                    self.assertWarnsRegex(mapwright.MapwrightWarning, "no workers"),
                    self.assertRaisesRegex(mapwright.FileError, "stopped answering"),
                ):
                    cluster.batch(
                        client, CAVERN, range(9), self.folder / "a.csv", progress=lambda *_: local.close()
                    )

    def test_workers_keep_to_the_client_s_limits(self):
        self.addCleanup(setattr, mapwright.limits, "max_pieces", None)
        mapwright.limits.max_pieces = 5
        with self.assertRaisesRegex(mapwright.LimitError, "max_pieces"):
            cluster.batch(self.client, mapwright.Recipe(EXAMPLES / "mine.yaml"), range(1), self.folder / "a.csv")

    def test_a_way_out_of_a_linked_folder_is_explained(self):
        def shape(file):
            return {"generator": "shape", "nodes": {"a": {"model": {"file": file}}}, "output": "a"}

        (self.folder / "far/shapes").mkdir(parents=True)
        (self.folder / "link").symlink_to("far/shapes")
        (self.folder / "link/a.json").write_text(json.dumps(shape("../rock.glb")))
        shutil.copy(EXAMPLES / "kits/nature/rock.glb", self.folder / "far")
        linked, real = (
            mapwright.Recipe(shape(f"{way}/a.json"), folder=self.folder) for way in ("link", "far/shapes")
        )
        with self.assertRaisesRegex(mapwright.FileError, "name it as .*far/shapes"):
            cluster.batch(self.client, linked, range(1), self.folder / "a.csv")
        self.assertEqual(cluster.batch(self.client, real, range(1), self.folder / "a.csv").passed, 1)

    def test_the_recipe_is_not_overwritten(self):
        path = self.folder / "2.json"
        path.write_text('{"generator": "cavern"}')
        with self.assertRaisesRegex(mapwright.UsageError, "would be lost"):
            cluster.batch(self.client, mapwright.Recipe(path), range(1, 4), self.folder / "{seed}.json")
        self.assertEqual(path.read_text(), '{"generator": "cavern"}')

    def test_the_command_reports_failed_seeds(self):
        flags = ["--seeds=1..30", "--set=require=flips > 25", "--set=attempts=1", "--size=64", "--overlay=rooms"]
        flags += ["--engine=any", "--max-memory=512M"]
        outputs = [f"-o{path}" for path in [*self.outputs("many", "a.csv", "{seed}.png"), self.folder / "a.html"]]
        done = run(DASK, CAVERN, "--scheduler", self.local.scheduler_address, *flags, *outputs, code=1)
        self.assertIn("flips > 25", done.stdout)
        self.assert_same_as_command(CAVERN, flags, "a.csv", "{seed}.png", code=1)
        self.assertIn("--seeds 1..30", (self.folder / "a.html").read_text())
        self.assertIn("absent.yaml", run(DASK, "absent.yaml", "--seeds=1..2", "-oa.csv", code=2).stderr)
