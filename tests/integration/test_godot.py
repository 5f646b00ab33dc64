"""What --engine godot writes, through the importer, the physics and the pathfinding of Debian's Godot."""

import json
import math
import shutil
import subprocess
import time

import numpy
from judges import HERE, ROOT, FolderTestCase, gltf_document, mapwright, run, validator_findings

EXAMPLES = ROOT / "examples"
LAND = "generator: terrain\nsize: [128, 40, 64]\nresolution: [129, 65]\nmesh: {chunk: 32}\n"
SAMPLES = [(x, z) for x in range(3, 128, 11) for z in range(2, 64, 9)]

# Each of these would make Godot drop a piece, or add a body to it.
AWKWARD_NAMES = ["a$noimp", "wall_col", "c.d$rigid", "col"]


def import_all(godot, project):
    """With no screen, the editor imports and then waits for ever to draw its previews. So it is stopped."""
    count, deadline = len(list(project.glob("*.glb"))), time.monotonic() + 300
    with subprocess.Popen([*godot, "--editor"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as editor:
        try:
            while sum(path.stat().st_size > 0 for path in project.glob(".import/*.glb-*.md5")) < count:
                if editor.poll() is not None or time.monotonic() > deadline:
                    raise AssertionError("Godot did not import every file")
                time.sleep(0.1)
        finally:
            editor.kill()


def nodes_of_kind(document, kind):
    return [node for node in document["nodes"] if node["extras"]["kind"] == kind]


def triangles_of(document, node):
    primitives = document["meshes"][node["mesh"]]["primitives"]
    return sum(document["accessors"][each["indices"]]["count"] // 3 for each in primitives)


class Godot(FolderTestCase):
    @classmethod
    def write_levels(cls, project):
        (cls.folder / "land.yaml").write_text(LAND)
        for name in AWKWARD_NAMES:
            shutil.copy(EXAMPLES / "kits/mine/tunnel.glb", cls.folder / f"{name}.glb")
        pieces = [{"file": f"{name}.glb", "min": 1} for name in AWKWARD_NAMES]
        (cls.folder / "awkward.json").write_text(json.dumps({"generator": "modules", "count": 6, "pieces": pieces}))
        levels = {
            "dungeon": [EXAMPLES / "dungeon.yaml"],
            "cavern": [EXAMPLES / "cavern.yaml"],
            "city": [EXAMPLES / "city.yaml", "--set", "size=[3, 3]"],
            "land": [cls.folder / "land.yaml", "-o", cls.folder / "land.r16"],
            "awkward": [cls.folder / "awkward.json"],
        }
        for name, arguments in levels.items():
            mapwright("generate", *arguments, "--engine", "godot", "-o", project / f"{name}.glb")
        mapwright("generate", EXAMPLES / "mine.yaml", "--set", "count=12", "-o", project / "plain.glb")

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.project = project = cls.folder / "project"
        project.mkdir()
        (project / "project.godot").touch()
        cls.write_levels(project)
        cls.documents = {path.name: gltf_document(path) for path in project.glob("*.glb")}

        dungeon = cls.documents["dungeon.glb"]
        (main,) = (route for route in dungeon["scenes"][0]["extras"]["routes"] if route["name"] == "main")
        cls.way = [waypoint["position"] for waypoint in main["waypoints"]]
        cls.targets = [cls.way[-1], *(node["translation"] for node in nodes_of_kind(dungeon, "marker"))]
        job = {name: {} for name in cls.documents}
        job["dungeon.glb"]["rays"] = [[x, y + 1, z] for x, y, z in cls.way]
        job["dungeon.glb"]["paths"] = [[cls.way[0], target] for target in cls.targets]
        job["land.glb"]["rays"] = [[x + 1e-3, 100, z + 2e-3] for x, z in SAMPLES]
        (project / "job.json").write_text(json.dumps(job))

        homes = [f"{name}={cls.folder}" for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")]
        godot = ["env", *homes, "godot3-server", "--path", project]
        import_all(godot, project)
        shutil.copy(HERE / "inside_godot.gd", project)
        run(*godot, "--script", "inside_godot.gd")
        cls.found = json.loads((project / "found.json").read_text())

    def nodes(self, file, kind):
        return [node for node in self.found[file]["nodes"] if node["class"] == kind]

    def test_the_files_are_valid(self):
        self.assertEqual(validator_findings([self.project / "awkward.glb", self.project / "land.glb"]), [])

    def test_each_collider_becomes_a_body_and_only_the_rest_is_drawn(self):
        for file in "dungeon.glb", "cavern.glb", "city.glb", "awkward.glb":
            with self.subTest(file):
                document = self.documents[file]
                colliders = nodes_of_kind(document, "collider")
                self.assertGreater(len(colliders), 0)
                self.assertEqual(
                    {body["name"]: body["triangles"] for body in self.nodes(file, "StaticBody")},
                    {node["name"].removesuffix("-colonly"): triangles_of(document, node) for node in colliders},
                )
                hidden = ("collider", "navmesh")
                drawn = [
                    node for node in document["nodes"] if "mesh" in node and node["extras"]["kind"] not in hidden
                ]
                self.assertCountEqual(
                    [node["name"] for node in self.nodes(file, "MeshInstance")], [node["name"] for node in drawn]
                )

    def test_every_mesh_can_be_lit(self):
        for file in self.found.keys() - {"plain.glb"}:
            self.assertEqual({node["has_normals"] for node in self.nodes(file, "MeshInstance")}, {True}, file)

    def test_without_the_flag_there_are_no_bodies_and_no_normals(self):
        self.assertEqual({node["has_normals"] for node in self.nodes("plain.glb", "MeshInstance")}, {False})
        self.assertGreater(len(self.nodes("plain.glb", "MeshInstance")), 12)
        self.assertEqual(self.nodes("plain.glb", "StaticBody"), [])

    def test_there_is_a_floor_under_the_whole_main_route(self):
        for (_, height, _), hit in zip(self.way, self.found["dungeon.glb"]["hits"], strict=True):
            self.assertAlmostEqual(hit, height, delta=0.25)

    def test_godot_finds_its_way_to_the_goal_and_to_every_marker(self):
        self.assertEqual(len(self.nodes("dungeon.glb", "NavigationMeshInstance")), 1)
        for target, path in zip(self.targets, self.found["dungeon.glb"]["paths"], strict=True):
            self.assertTrue(path, target)
            self.assertLess(math.dist(path[-1], target), 1)

    def test_markers_keep_their_names_and_places(self):
        places = {node["name"]: node["position"] for node in self.nodes("dungeon.glb", "Spatial")}
        for marker in nodes_of_kind(self.documents["dungeon.glb"], "marker"):
            self.assertLess(math.dist(places[marker["name"]], marker["translation"]), 1e-3)

    def test_the_land_is_solid_at_the_heights_of_its_heightmap(self):
        heights = numpy.fromfile(self.folder / "land.r16", "<u2").reshape(65, 129) * (40 / 65535)
        self.assertGreater(numpy.ptp(heights), 5)
        for (x, z), hit in zip(SAMPLES, self.found["land.glb"]["hits"], strict=True):
            self.assertAlmostEqual(hit, heights[z, x], delta=0.02)
