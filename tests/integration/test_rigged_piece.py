"""What `mapwright rig` writes, judged by gltf-validator and by a round trip through Blender."""

import json
import unittest
from pathlib import Path

from judges import HERE, SHARED, VALIDATOR_WARNING, FolderTestCase, mapwright, run, validator_findings

GUTTER = """
v -2 1 0\nv -1 0 0\nv 1 0 0\nv 2 1 0\nv -2 1 8\nv -1 0 8\nv 1 0 8\nv 2 1 8
f 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4
"""
DIALS = ["Down", "Left", "Long", "Right", "TwistLeft", "TwistRight", "Up"]


def sockets_and_dials(path: Path) -> list[str]:
    findings = json.loads(mapwright("check", path, "--json"))["findings"]
    return sorted(finding["message"] for finding in findings if finding["rule"] != "piece")


class RiggedPiece(FolderTestCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        source, cls.rigged = cls.folder / "gutter.obj", cls.folder / "gutter.glb"
        source.write_text(GUTTER)
        mapwright("rig", source, "--set", "twist=20", outputs=[cls.rigged])

    def test_the_validator_has_no_warning(self) -> None:
        self.assertEqual(validator_findings([self.rigged], VALIDATOR_WARNING), [])

    def test_it_comes_back_from_blender_as_the_same_piece(self) -> None:
        options = ["--background", "--factory-startup", "--python-exit-code", "1"]
        run("blender", *options, "--python", HERE / "rig_in_blender.py", "--", self.rigged)
        facts = json.loads(Path(f"{self.rigged}.json").read_text())
        self.assertLessEqual({"bone.000", "socket", "socket.001"}, set(facts["bones"]))
        self.assertEqual(sorted(action.split("_")[0] for action in facts["actions"]), DIALS)
        self.assertEqual(sorted(facts["skinned"]), ["TrueCollider", "gutter"])
        self.assertEqual(sockets_and_dials(Path(f"{self.rigged}.glb")), sockets_and_dials(self.rigged))

    @unittest.skipUnless(SHARED.is_dir(), "needs ../shared")
    def test_published_pieces_stay_valid(self) -> None:
        patterns = ["kenney-starter-racing/*.glb", "kenney-racing-kit/road*.glb", "kaykit-*/[rw]*.gl*"]
        sources = sorted(path for pattern in patterns for path in (SHARED / "assets").glob(pattern))
        rigged = [self.folder / f"{index}.glb" for index in range(len(sources))]
        for source, path in zip(sources, rigged, strict=True):
            mapwright("rig", source, outputs=[path])
        self.assertGreater(len(rigged), 20)
        self.assertEqual(validator_findings(rigged), [])
