"""A cavern's files, as Tiled and gltf-validator read them."""

import json
import os
import subprocess
from pathlib import Path

import numpy
from judges import BUILD, VALIDATOR_WARNING, FolderTestCase, gltf_document, mapwright, run, validator_findings
from PIL import Image

RECIPE = "generator: cavern\nmovement: jump\nrooms: [4, 3]\nroom_size: [12, 10]\nkeys: 2\n"
SIDE = 32
LETTERS = {"S": "start", "G": "goal", "K": "key", "D": "gate", "C": "collectible"}

os.environ["QT_QPA_PLATFORM"] = "offscreen"


def pixels_of(path: Path) -> numpy.ndarray:
    with Image.open(path) as image:
        return numpy.asarray(image.convert("RGBA")).astype(int)


def drawn_by_tiled(path: Path, hidden_layer: str) -> numpy.ndarray:
    picture = path.with_name(f"{path.name}.png")
    run("tmxrasterizer", "--hide-layer", hidden_layer, path, picture)
    return pixels_of(picture)


def tiles_of(pixels: numpy.ndarray) -> list[list[numpy.ndarray]]:
    return [numpy.hsplit(row, row.shape[1] // SIDE) for row in numpy.vsplit(pixels, len(pixels) // SIDE)]


def letter_seen(tile: numpy.ndarray) -> str:
    """What a person would take a tile for, from its pixels alone."""
    cover = tile[..., 3] / 255
    red, _, blue, _ = tile[SIDE // 2 :].mean(axis=(0, 1))
    if cover.max() == 0:
        return "."
    if cover.mean() < 0.6:
        return "^" if cover[-1].mean() > cover[0].mean() else "v"
    return "~" if red > 180 and blue < 80 else "#"


def text_seen(pixels: numpy.ndarray) -> list[str]:
    return ["".join(letter_seen(tile) for tile in row) for row in tiles_of(pixels)]


def verdict_on(path: Path) -> dict:
    command = [str(BUILD / "mapwright"), "check", str(path), "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    verdict = json.loads(result.stdout)
    return {**verdict, "file": None, "status": result.returncode}


class CavernFiles(FolderTestCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.recipe, cls.tmx, cls.tmj, cls.txt, cls.glb = (
            cls.folder / f"cave.{end}" for end in ("yaml", "tmx", "tmj", "txt", "glb")
        )
        cls.recipe.write_text(RECIPE)
        mapwright("generate", cls.recipe, outputs=[cls.tmx, cls.tmj, cls.txt, cls.glb])
        cls.rows = cls.txt.read_text().split()
        cls.bare_rows = ["".join("." if letter in LETTERS else letter for letter in row) for row in cls.rows]

    def changed_copy(self, name: str, old: str, new: str) -> Path:
        text = self.tmx.read_text()
        self.assertIn(old, text)
        (self.folder / name).write_text(text.replace(old, new))
        return self.folder / name

    def test_tiled_draws_each_tile_as_what_it_is(self) -> None:
        self.assertLessEqual(set("#.~^"), set("".join(self.rows)))
        for path in (self.tmx, self.tmj):
            self.assertEqual(text_seen(drawn_by_tiled(path, "objects")), self.bare_rows, path.name)

    def test_tiled_draws_the_pixels_of_the_tileset(self) -> None:
        document = json.loads(self.tmj.read_text())
        image = pixels_of(self.folder / document["tilesets"][0]["image"])
        sheet = [tile for row in tiles_of(image) for tile in row]
        sheet.insert(0, numpy.zeros_like(sheet[0]))
        numbers = numpy.reshape(document["layers"][0]["data"], (document["height"], document["width"]))
        expected = numpy.vstack([numpy.hstack([sheet[number] for number in row]) for row in numbers])
        is_opaque = expected[..., 3] == 255
        for path in (self.tmx, self.tmj):
            drawn = drawn_by_tiled(path, "objects")
            self.assertTrue(numpy.array_equal(drawn[..., 3], expected[..., 3]), path.name)
            self.assertTrue(numpy.array_equal(drawn[is_opaque], expected[is_opaque]), path.name)

    def test_tiled_draws_the_objects_on_their_tiles(self) -> None:
        expected = [[letter in LETTERS for letter in row] for row in self.rows]
        for path in (self.tmx, self.tmj):
            middles = drawn_by_tiled(path, "tiles")[SIDE // 2 :: SIDE, SIDE // 2 :: SIDE, 3]
            self.assertEqual((middles > 0).tolist(), expected, path.name)

    def test_a_broken_map_is_seen_to_differ(self) -> None:
        broken = self.changed_copy("lost.tmx", 'source="tileset', 'source="lost')
        self.assertNotEqual(text_seen(drawn_by_tiled(broken, "objects")), self.bare_rows)

    def test_a_map_that_tiled_saved_again_gets_the_same_verdict(self) -> None:
        expected = verdict_on(self.tmj)
        self.assertEqual((expected["status"], expected["ok"]), (0, True))
        for source in (self.tmx, self.tmj):
            for kind, end in (("tmx", "tmx"), ("json", "tmj")):
                saved = self.folder / f"again.{end}"
                run("tiled", "--export-map", kind, source, saved)
                self.assertEqual(verdict_on(saved), expected, f"{source.name} as {kind}")
                self.assertEqual(saved.read_text().count("wangid"), source.read_text().count("wangid"))

    def test_a_map_with_a_lost_key_fails(self) -> None:
        saved = self.folder / "keyless.tmj"
        run("tiled", "--export-map", "json", self.changed_copy("keyless.tmx", 'type="key"', 'type="torch"'), saved)
        verdict = verdict_on(saved)
        self.assertEqual(verdict["status"], 1)
        broken = {finding["rule"] for finding in verdict["findings"] if finding["severity"] == "fault"}
        self.assertLessEqual({"softlock", "gate"}, broken)

    def test_the_model_is_valid_and_its_objects_stand_on_their_tiles(self) -> None:
        thin = self.folder / "thin.glb"
        mapwright("generate", self.recipe, "--set", "depth=0.1", outputs=[thin])
        self.assertEqual(validator_findings([self.glb, thin], VALIDATOR_WARNING), [])
        nodes = [node for node in gltf_document(self.glb)["nodes"] if "properties" in node["extras"]]
        types = [node["extras"]["properties"]["type"] for node in nodes]
        self.assertEqual(set(types), set(LETTERS.values()))
        for node, kind in zip(nodes, types, strict=True):
            x, y, _ = node["translation"]
            self.assertEqual(LETTERS[self.rows[int(len(self.rows) - y)][int(x)]], kind)
