"""A terrain's meshes, as outside programs read them."""

import filecmp

import numpy
from judges import (
    VALIDATOR_WARNING,
    FolderTestCase,
    accessor_rows,
    blender_imports,
    gltf_document,
    mapwright,
    validator_findings,
)

RECIPE = "generator: terrain\nsize: [512, 160, 512]\nresolution: 129\nmesh: { chunk: 48, lods: 2 }\n"


class TerrainFiles(FolderTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.recipe, cls.glb, cls.gltf, cls.obj, cls.raw = (
            cls.folder / f"land.{end}" for end in ("yaml", "glb", "gltf", "obj", "r16")
        )
        cls.recipe.write_text(RECIPE)
        mapwright("generate", cls.recipe, outputs=[cls.glb, cls.gltf, cls.obj, cls.raw])
        cls.document = gltf_document(cls.gltf)
        cls.chunks = [node for node in cls.document["nodes"] if node["extras"]["kind"] == "terrain"]

    def test_the_validator_has_no_warning_and_no_extension_is_used(self):
        self.assertEqual(validator_findings([self.glb, self.gltf], VALIDATOR_WARNING), [])
        self.assertNotIn("extensionsUsed", self.document)

    def test_threads_do_not_change_the_file(self):
        for threads in (1, 3):
            alone = self.folder / "alone.glb"
            mapwright("generate", self.recipe, "--threads", threads, outputs=[alone])
            self.assertTrue(filecmp.cmp(self.glb, alone, shallow=False), f"{threads} threads")

    def test_every_level_of_detail_lies_on_the_heightmap(self):
        heights = numpy.fromfile(self.raw, "<u2").reshape(129, 129) * (160 / 65535)
        buffer = self.gltf.with_suffix(".bin").read_bytes()
        self.assertEqual(len(self.chunks), 9)
        for node in self.chunks:
            counts = []
            for mesh in [node["mesh"], *node["extras"]["lods"]]:
                (primitive,) = self.document["meshes"][mesh]["primitives"]
                used = accessor_rows(self.document, buffer, primitive["indices"]).ravel()
                points = accessor_rows(self.document, buffer, primitive["attributes"]["POSITION"])[used]
                x, y, z = (points + node.get("translation", [0, 0, 0])).T
                self.assertLess(abs(heights[(z / 4).astype(int), (x / 4).astype(int)] - y).max(), 0.0013)
                counts.append(len(used))
            self.assertTrue(counts[0] > counts[1] > counts[2])

    def test_blender_shows_only_the_finest_level(self):
        for seen in blender_imports([self.glb, self.obj]):
            objects = seen["objects"]
            self.assertEqual(objects.keys(), {node["name"] for node in self.document["nodes"]})
            self.assertEqual(sum(objects[node["name"]]["faces"] for node in self.chunks), 2 * 128 * 128)
            self.assert_same_bounds(objects["object_sea"]["bounds"], [[0, 16, 0], [512, 16, 512]])
            self.assertEqual(len(seen["image_sizes"]), 9)
            self.assertNotIn([0, 0], seen["image_sizes"])
