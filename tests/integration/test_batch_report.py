"""Batch reports in a real browser, and batches that are really killed."""

import csv
import json
import os
import re
import shlex
import shutil
import signal
import statistics
import subprocess
import time

from judges import BUILD, HERE, ROOT, FolderTestCase, mapwright, run

CAVERN = ROOT / "bench/cavern.yaml"
HOSTILE = """=<marquee>'$(x)" &amp;<!--<script>"""


def browse(page):
    return json.loads(run("node", HERE / "browse_report.js", page))


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def without_times(path):
    return [{name: value for name, value in row.items() if not name.endswith("_ms")} for row in rows_of(path)]


def batch(*arguments):
    """Its exit status."""
    return subprocess.run([BUILD / "mapwright", "batch", *arguments], capture_output=True).returncode


class ReportTest(FolderTestCase):
    def assert_commands_remake_the_levels(self, figures):
        self.assertGreater(len(figures), 2)
        for figure in figures:
            self.assertGreater(figure["width"], 50)
            line = f"{shlex.quote(str(BUILD))}/{figure['command']} --size 16 --json"
            made = subprocess.run(line, shell=True, cwd=self.folder, capture_output=True, check=True)
            self.assertEqual(json.loads(made.stdout)["hash"], figure["hash"])

    def test_the_charts_agree_with_the_table(self):
        page, table = self.folder / "plain.html", self.folder / "plain.csv"
        mapwright(
            "batch", CAVERN, "--seeds", "1..300", "--compare", "solution_length,lava_rooms", outputs=[page, table]
        )
        seen, rows = browse(page), rows_of(table)
        self.assertEqual(seen["complaints"], [])
        self.assertIn("nothing is sampled", seen["basis"])
        self.assertLessEqual({"plan_ms", "lava_rooms"}, set(seen["distributions"]))
        expected = []
        for count in sorted({int(row["lava_rooms"]) for row in rows}):
            lengths = [int(row["solution_length"]) for row in rows if int(row["lava_rooms"]) == count]
            expected.append(f"{count}: {len(lengths)} levels, median {statistics.median(lengths):g}")
        self.assertEqual([box.split(", middle")[0] for box in seen["boxes"]], expected)
        self.assertEqual(sum(int(cell.split()[0]) for cell in seen["cells"]), 300)

        first, above, back = seen["readouts"]
        self.assertNotEqual(first, above)
        self.assertEqual(first, back)
        pattern = r"lava_rooms (\d+), solution_length (\d+) to (\d+).*--seed (\d+)"
        lava, low, high, seed = map(int, re.search(pattern, first).groups())
        self.assertEqual(int(rows[seed - 1]["lava_rooms"]), lava)
        self.assertTrue(low <= int(rows[seed - 1]["solution_length"]) <= high)
        self.assertEqual(seen["splitBy"], seen["explanations"][0])
        self.assertLessEqual(seen["narrowWidth"], 380)

    def test_hostile_names_stay_text(self):
        recipe, page, table = (self.folder / name for name in (f"{HOSTILE}.yaml", "hostile.html", "hostile.csv"))
        kit = ROOT / "examples/kits/mine"
        shutil.copy(kit / "tunnel.glb", self.folder / f"{HOSTILE}.glb")
        pieces = [
            {"file": f"{HOSTILE}.glb"},
            {"file": str(kit / "junction.glb")},
            {"file": str(kit / "cap.glb"), "cap": True},
        ]
        recipe.write_text(json.dumps({"generator": "modules", "pieces": pieces}))
        flags = [
            "--seeds",
            "1..15",
            "--set",
            "require=pieces < 20",
            "--set",
            "attempts=1",
            "--sweep",
            "count=12,16,30",
        ]
        self.assertEqual(batch(recipe, *flags, "--sweep", "score=-depth", "-o", page, "-o", table), 1)
        seen, rows = browse(page), rows_of(table)
        self.assertEqual(seen["complaints"], [])
        self.assertEqual(seen["title"], recipe.name)
        self.assertNotIn("marquee", seen["tags"])
        self.assertIn(f"count_{HOSTILE}", seen["distributions"])
        self.assertEqual(sum(map(int, seen["causes"])), sum(row["ok"] == "0" for row in rows))
        self.assertIn(f"count_{HOSTILE}", rows[0])
        self.assertEqual(rows[0]["set:score"], "'-depth")
        self.assert_commands_remake_the_levels(seen["figures"])

    def test_a_large_table_is_sampled_and_the_cause_of_slowness_found(self):
        page, table = self.folder / "large.html", self.folder / "large.csv"
        lines = ["seed,ok,hash,plan_ms,build_ms,check_ms,noise,</script><marquee>"]
        for seed in range(2**60, 2**60 + 30000):
            lines.append(f"{seed},1,{seed:016x},{(seed % 7 - 3) ** 2 + seed % 11 / 10},0,0,{seed % 13},{seed % 7}")
        table.write_text("\n".join(lines))
        mapwright("merge", table, outputs=[page])
        seen = browse(page)
        self.assertEqual(seen["complaints"], [])
        self.assertIn("sample of 10,000 of the 30,000", seen["basis"])
        self.assertEqual(seen["explanations"], ["</script><marquee>", "noise"])
        self.assertIn(int(seen["readouts"][0].split()[-1]), range(2**60, 2**60 + 30000))

    def test_one_seed_and_no_level_still_make_a_page(self):
        for status, flags in ((0, []), (1, ["--set", "require=rooms < 0"])):
            page = self.folder / f"few{status}.html"
            self.assertEqual(batch(CAVERN, "--seeds", "5..5", *flags, "-o", page), status)
            seen = browse(page)
            self.assertEqual(seen["complaints"], [])
            self.assertEqual(seen["causes"], ["1"] * status)


class KillTest(FolderTestCase):
    def test_a_killed_batch_resumes(self):
        table, whole, levels = self.folder / "killed.csv", self.folder / "whole.csv", self.folder / "levels"
        words = ["batch", CAVERN, "--seeds", "1..600", "-o", table, "-o", levels / "{seed}.tmj"]
        table.write_text("old")
        for files, stop, flags in (
            (30, signal.SIGINT, ["--resume"]),
            (90, signal.SIGKILL, []),
            (150, signal.SIGTERM, []),
        ):
            with subprocess.Popen(
                [BUILD / "mapwright", *words, *flags, "--threads", "1"], stderr=subprocess.PIPE
            ) as child:
                while child.poll() is None and not (levels / f"{files}.tmj").exists():
                    time.sleep(0.001)
                child.send_signal(stop)
                self.assertEqual(child.wait(), -stop)
            self.assertEqual(table.read_text(), "old")
        self.assertEqual(batch(*words[1:], "--set", "keys=0"), 2)
        result = json.loads(mapwright(*words, "--json"))
        self.assertGreaterEqual(result["resumed"], 149)
        self.assertEqual(result["passed"], 600)
        mapwright("batch", CAVERN, "--seeds", "1..600", outputs=[whole])
        self.assertEqual(without_times(table), without_times(whole))
        self.assertEqual(len(list(levels.glob("*.tmj"))), 600)
        self.assertEqual(sorted(os.listdir(self.folder)), ["killed.csv", "levels", "whole.csv"])
