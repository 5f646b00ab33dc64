"""--instancing, on a terrain with trees and rocks scattered over it."""

import numpy
from judges import (
    ROOT,
    VALIDATOR_WARNING,
    FolderTestCase,
    accessor_rows,
    gltf_document,
    mapwright,
    validator_findings,
)

EXTENSION = "EXT_mesh_gpu_instancing"


class Instancing(FolderTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.plain, cls.glb, cls.gltf, saved = (cls.folder / name for name in ("a.glb", "b.glb", "b.gltf", "a.json"))
        mapwright("generate", ROOT / "examples/island.yaml", outputs=[cls.plain, saved])
        mapwright("export", saved, "--instancing", outputs=[cls.glb, cls.gltf])

    def test_the_validator_finds_nothing(self):
        self.assertEqual(validator_findings([self.glb, self.gltf], VALIDATOR_WARNING), [])

    def test_every_piece_is_there_once_and_in_place(self):
        plain, document = gltf_document(self.plain), gltf_document(self.gltf)
        buffer = self.gltf.with_suffix(".bin").read_bytes()
        places = []
        for index in document["scenes"][0]["nodes"]:
            node = document["nodes"][index]
            origin = numpy.array(node.get("translation", [0, 0, 0]))
            if "extensions" not in node:
                places.append((node["extras"]["id"], origin))
                continue
            rows = accessor_rows(document, buffer, node["extensions"][EXTENSION]["attributes"]["TRANSLATION"])
            places += zip(node["extras"]["instance_ids"], origin + rows * node.get("scale", 1), strict=True)
        nodes = [plain["nodes"][index] for index in plain["scenes"][0]["nodes"]]
        wanted = {node["extras"]["id"]: node.get("translation", [0, 0, 0]) for node in nodes}
        self.assertEqual(sorted(name for name, _ in places), sorted(wanted))
        self.assertLess(max(abs(place - wanted[name]).max() for name, place in places), 1e-4)
        self.assertLess(len(document["nodes"]), len(plain["nodes"]) / 2)
