"""The JSON Schema of `mapwright describe`, judged by the jsonschema package against the command itself."""

import json
import subprocess

import jsonschema
import yaml
from judges import BUILD, ROOT, SHARED, FolderTestCase, mapwright

KIT = ROOT / "examples/kits/mine"
START = {"file": str(KIT / "junction.glb"), "start": True}
OTHERS = [str(KIT / "tunnel.glb"), {"file": str(KIT / "cap.glb"), "cap": True}]
RECIPE = {"generator": "modules", "count": 12, "pieces": [START, *OTHERS]}


class Schema(FolderTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.schema = json.loads(mapwright("describe", "--json"))
        cls.validator = jsonschema.Draft202012Validator(cls.schema)

    def test_it_is_a_schema(self):
        jsonschema.Draft202012Validator.check_schema(self.schema)

    def test_each_default_is_a_valid_value(self):
        for generator in self.schema["oneOf"]:
            for name, option in generator["properties"].items():
                if "default" in option:
                    with self.subTest(name):
                        jsonschema.validate(option["default"], option)

    def test_the_examples_and_their_saved_options_are_valid(self):
        paths = sorted([*(ROOT / "examples").rglob("*.yaml"), *SHARED.glob("recipes/*.yaml")])
        generators = {yaml.safe_load(path.read_text())["generator"] for path in paths}
        self.assertEqual(len(generators), len(self.schema["oneOf"]))
        for path in paths:
            with self.subTest(path.name):
                self.validator.validate(yaml.safe_load(path.read_text()))
                mapwright("generate", path, outputs=[self.folder / "level.json"])
                self.validator.validate(json.loads((self.folder / "level.json").read_text())["plan"]["options"])

    def test_it_takes_the_short_spellings_of_a_shape(self):
        recipe = {
            "generator": "shape",
            "nodes": {
                "1": {"box": [1, 2, 3]},
                "ball": {"sphere": {"radius": [1, 2], "color": [200, 40, 0]}},
                "both": {"union": [1, "ball"]},
                "pear": {"contour": {"of": "both", "profile": [[0, 1], [0.3, 2], [1, 0.5]]}},
            },
        }
        path = self.folder / "shape.json"
        path.write_text(json.dumps(recipe))
        mapwright("generate", path, outputs=[self.folder / "level.json"])
        self.validator.validate(recipe)

    def test_it_agrees_with_the_command(self):
        good = [{}, {"$schema": "recipe.schema.json"}, {"gravity": "surface"}, {"bounds": False}]
        bad = [
            {"generator": "nothing"},
            {"cuont": 12},
            {"count": 0},
            {"count": 1.5},
            {"gravity": "up"},
            {"max_slope": 91},
            {"bounds": True},
            {"pieces": []},
            {"pieces": [{"weight": 1}, *OTHERS]},
            {"pieces": [START | {"weight": -1}, *OTHERS]},
            {"pieces": [START | {"dials": {"Left": [0, 2]}}, *OTHERS]},
        ]
        for change in good + bad:
            with self.subTest(change):
                path = self.folder / "recipe.json"
                path.write_text(json.dumps(RECIPE | change))
                code = subprocess.run([BUILD / "mapwright", "generate", path], capture_output=True).returncode
                self.assertEqual(code, 0 if change in good else 2)
                self.assertEqual(self.validator.is_valid(RECIPE | change), change in good)
