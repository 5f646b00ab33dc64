"""Cities as OpenDRIVE: by the rules of the format, and as SUMO drives on them."""

import os
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

from judges import ROOT, SHARED, FolderTestCase, mapwright, run
from opendrive import BrokenRuleError, Network

SUMO_HOME = Path(os.environ.setdefault("SUMO_HOME", "/usr/share/sumo"))
CITY = ROOT / "examples/city.yaml"
RECIPES = [CITY, *(ROOT / f"examples/cities/{name}.yaml" for name in ("patterns", "tiles", "lsystem", "coast"))]
RECIPES += [path for path in [SHARED / "recipes/town.yaml"] if path.exists()]


class OpenDrive(FolderTestCase):
    def written(self, recipe: Path, *arguments: str) -> Path:
        path = self.folder / "town.xodr"
        mapwright("generate", recipe, *arguments, outputs=[path])
        return path

    def test_files_keep_the_rules(self) -> None:
        for recipe in RECIPES:
            for seed in ("1", "2"):
                with self.subTest(recipe=recipe.name, seed=seed):
                    Network(self.written(recipe, "--seed", seed)).judge()

    def test_the_judge_refuses_broken_files(self) -> None:
        path = self.written(CITY, "--set", "size=4")
        text = path.read_text()
        breakages = {
            "length": (r'length="', 'length="1'),
            "lanes meet": (r'<elevation s="0" a="0"', '<elevation s="0" a="0.02"'),
            "headings meet|lanes meet": (r'<successor id="-1"', '<successor id="1"'),
            "distinct": (r'<controller name="" id="\d+"', '<controller name="" id="1"'),
            "has no connection": (r"<connection .*?</connection>", ""),
            "sidewalks": ('type="sidewalk"', 'type="border"'),
        }
        for rule, (pattern, replacement) in breakages.items():
            path.write_text(re.sub(pattern, replacement, text, count=1))
            with self.subTest(rule=rule), self.assertRaisesRegex(BrokenRuleError, f"{rule}|one type"):
                Network(path).judge()

    def test_the_town_runs_east_and_south_of_the_origin(self) -> None:
        recipe = self.folder / "grid.yaml"
        recipe.write_text("generator: city\nsize: [5, 3]\nblock: 100\nremove: 0\n")
        starts = [road.geometries[0].attrib for road in Network(self.written(recipe)).roads.values()]
        self.assertAlmostEqual(max(float(start["x"]) for start in starts), 400, delta=4)
        self.assertAlmostEqual(min(float(start["y"]) for start in starts), -200, delta=4)

    def test_all_trips_arrive_in_sumo(self) -> None:
        net, trips, arrivals = (self.folder / f"town.{name}.xml" for name in ("net", "trips", "arrivals"))
        quiet = ("--xml-validation", "never")
        for recipe in RECIPES:
            with self.subTest(recipe=recipe.name):
                path = self.written(recipe)
                run("netconvert", *quiet, "--opendrive-files", path, "-o", net)
                run(sys.executable, SUMO_HOME / "tools/randomTrips.py", "-n", net, "-e", 300, "-o", trips)
                # No car may get on by being lifted out of a jam.
                options = ("--time-to-teleport", -1, "--end", 7200, "--tripinfo-output", arrivals)
                run("sumo", *quiet, "--xml-validation.net", "never", "-n", net, "-r", trips, *options)
                self.assertEqual(len(ElementTree.parse(arrivals).findall("tripinfo")), 300)
                junctions = Network(path).junctions.values()
                lit = sum(junction.find("controller") is not None for junction in junctions)
                self.assertEqual(len(ElementTree.parse(net).findall("tlLogic")), lit)
