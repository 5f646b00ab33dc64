"""The hand-built level of tests/support/sample_level.c, whose every number is known."""

from judges import BUILD, VALIDATOR_WARNING, FolderTestCase, blender_imports, run, validator_findings


class SampleLevel(FolderTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.paths = [cls.folder / f"sämple level.{extension}" for extension in ("glb", "gltf", "obj")]
        run(BUILD / "tests/write_sample", *cls.paths)
        cls.imports = dict(zip(("glb", "gltf", "obj"), blender_imports(cls.paths), strict=True))

    def test_the_validator_finds_nothing(self):
        self.assertEqual(validator_findings(self.paths[:2], VALIDATOR_WARNING), [])

    def test_the_validator_notices_a_broken_file(self):
        broken = self.folder / "broken.glb"
        broken.write_bytes(self.paths[0].read_bytes().replace(b'"max":[2,2,2]', b'"max":[2,1,2]'))
        self.assertIn("ACCESSOR_MAX_MISMATCH", "".join(validator_findings([broken])))

    def test_blender_finds_pieces_in_place_and_their_texture(self):
        for extension, scene in self.imports.items():
            with self.subTest(extension):
                objects = scene["objects"]
                self.assert_same_bounds(objects["floor_1"]["bounds"], [[2, 0, -2], [6, 2, 2]])
                mirror = next(facts for name, facts in objects.items() if name.startswith("Küste"))
                self.assert_same_bounds(mirror["bounds"], [[3.5, 0, 3], [4.5, 1, 5]])
                self.assertEqual(mirror["faces"], 12)
                self.assertEqual(scene["image_sizes"], [[2, 2]])

    def test_blender_keeps_the_facts_of_a_piece(self):
        self.assertEqual(self.imports["glb"], self.imports["gltf"])
        objects = self.imports["glb"]["objects"]
        floor, collider = objects["floor_0"], objects["floor_0.collider"]
        self.assertEqual((floor["id"], floor["kind"], floor["piece"]), ("0", "module", "floor"))
        self.assertEqual((floor["bones"], floor["uv_sets"]), (["root", "tip"], 2))
        self.assertEqual((collider["parent"], collider["materials"]), ("floor_0", ["Invisible"]))
        self.assertEqual(objects["start_4"]["kind"], "marker")
