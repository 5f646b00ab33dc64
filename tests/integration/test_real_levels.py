"""Levels generated from real kits, in every format."""

import filecmp
import json
import unittest
from pathlib import Path

import numpy
from judges import (
    ROOT,
    SHARED,
    FolderTestCase,
    accessor_rows,
    blender_imports,
    gltf_document,
    mapwright,
    validator_findings,
)


class LevelTests:
    """What must hold for the level of any `recipe`."""

    recipe: Path

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.glb, cls.gltf, cls.obj, cls.saved = (
            cls.folder / f"level.{end}" for end in ("glb", "gltf", "obj", "json")
        )
        mapwright("generate", cls.recipe, "--seed", 1, outputs=[cls.glb, cls.gltf, cls.obj, cls.saved])
        cls.document = gltf_document(cls.glb)
        cls.modules = [node for node in cls.document["nodes"] if node["extras"]["kind"] == "module"]

    def test_the_validator_finds_no_error(self):
        self.assertEqual(validator_findings([self.glb, self.gltf]), [])

    def test_exporting_the_saved_level_gives_the_same_file(self):
        again = self.folder / "again.glb"
        mapwright("export", self.saved, outputs=[again])
        self.assertTrue(filecmp.cmp(self.glb, again, shallow=False))

    def test_threads_and_other_outputs_do_not_change_the_file(self):
        for threads in (1, 3):
            alone = self.folder / "alone.glb"
            mapwright("generate", self.recipe, "--seed", 1, "--threads", threads, outputs=[alone])
            self.assertTrue(filecmp.cmp(self.glb, alone, shallow=False), f"{threads} threads")

    def test_the_file_is_baked_with_a_node_for_each_piece(self):
        self.assertFalse({"skins", "animations", "extensionsRequired"} & self.document.keys())
        self.assertEqual(len(self.modules), json.loads(self.saved.read_text())["metrics"]["pieces"])
        ids = [node["extras"]["id"] for node in self.document["nodes"]]
        self.assertEqual(len(ids), len(set(ids)))
        for node in self.modules:
            self.assertEqual(node["name"], "{piece}_{id}".format(**node["extras"]))
            (collider,) = (self.document["nodes"][child] for child in node["children"])
            self.assertEqual(collider["extras"], {"id": node["extras"]["id"] + ".collider", "kind": "collider"})

    def test_joined_sockets_name_each_other(self):
        sockets = {node["extras"]["id"]: node["extras"]["sockets"] for node in self.modules}
        for piece, own in sockets.items():
            for index, socket in enumerate(own):
                other = sockets[socket["to"]][socket["to_socket"]]
                self.assertEqual((other["to"], other["to_socket"]), (piece, index))

    def test_no_piece_is_inside_out(self):
        """Its winding agrees with its normals, if it has any."""
        document, buffer = gltf_document(self.gltf), self.gltf.with_suffix(".bin").read_bytes()
        for node in self.modules:
            for primitive in document["meshes"][node["mesh"]]["primitives"]:
                if "NORMAL" not in primitive["attributes"]:
                    continue
                triangles = accessor_rows(document, buffer, primitive["indices"]).reshape(-1, 3)
                corners = accessor_rows(document, buffer, primitive["attributes"]["POSITION"])[triangles]
                normals = accessor_rows(document, buffer, primitive["attributes"]["NORMAL"])[triangles].sum(axis=1)
                fronts = numpy.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
                self.assertGreater(((fronts * normals).sum(axis=1) > 0).mean(), 0.9, node["name"])

    def test_blender_sees_one_level_in_the_glb_and_the_obj(self):
        from_glb, from_obj = blender_imports([self.glb, self.obj])
        for node in self.modules:
            with self.subTest(node["name"]):
                piece, twin = from_glb["objects"][node["name"]], from_obj["objects"][node["name"].replace(" ", "_")]
                self.assertEqual(piece["id"], node["extras"]["id"])
                self.assertEqual(piece["faces"], twin["faces"])
                self.assert_same_bounds(piece["bounds"], twin["bounds"])
        self.assertNotIn([0, 0], from_glb["image_sizes"] + from_obj["image_sizes"])


class ExampleMine(LevelTests, FolderTestCase):
    recipe = ROOT / "examples/mine.yaml"


class UntidyKit(LevelTests, FolderTestCase):
    recipe = ROOT / "tests/data/untidy/untidy.yaml"

    def test_textures_that_pieces_share_are_stored_once(self):
        self.assertEqual(len(self.document["images"]), 3)


@unittest.skipUnless(SHARED.is_dir(), "needs ../shared")
class SharedMine(LevelTests, FolderTestCase):
    recipe = SHARED / "recipes/mine.yaml"
