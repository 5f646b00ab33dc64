import contextlib
import copy
import gc
import io
import json
import pickle
import shutil
import signal
import threading
import time
import warnings

import mapwright
import numpy
from mapwright import Part, Recipe
from mapwright._views import Field, View
from support import COMMAND, EXAMPLES, FolderTestCase, files_in, resident_bytes, run

MINE = Recipe(EXAMPLES / "mine.yaml")
SMALL = {
    "dungeon.yaml": {},
    "island.yaml": {"resolution": 65},
    "cavern.yaml": {},
    "city.yaml": {"size": 4},
    "shapes/rock.yaml": {},
}


class Recipes(FolderTestCase):
    def test_each_generator_writes_the_bytes_of_the_command(self):
        for name, settings in SMALL.items():
            with self.subTest(name):
                ours, theirs = self.folder / "ours", self.folder / "theirs"
                ours.mkdir(exist_ok=True), theirs.mkdir(exist_ok=True)
                mapwright.generate(EXAMPLES / name, 5, settings).write(ours / "a.glb", ours / "a.json")
                flags = [f"--set={key}={value}" for key, value in settings.items()]
                run(
                    COMMAND,
                    "generate",
                    EXAMPLES / name,
                    "--seed=5",
                    *flags,
                    "-o",
                    theirs / "a.glb",
                    "-o",
                    theirs / "a.json",
                )
                self.assertTrue(files_in(ours) == files_in(theirs))

    def test_a_dict_gives_the_level_of_the_same_file(self):
        pieces = [{"file": "kits/mine/tunnel.glb"}, {"file": EXAMPLES / "kits/mine/cap.glb", "cap": True}]
        recipe = Recipe({"generator": "modules", "count": numpy.int64(9), "pieces": pieces}, folder=EXAMPLES)
        same = "pieces=[{file: kits/mine/tunnel.glb}, {file: kits/mine/cap.glb, cap: true}]"
        self.assertEqual(recipe.generate(3).hash, MINE.replace([same, "count=9"]).generate(3).hash)

    def test_failures_carry_the_message_of_the_library(self):
        box = {"bounds": {"min": [-20, -9, -20], "max": [20, 9, 20]}, "count": 900}
        cases = [
            (mapwright.InputError, 'did you mean "count"', lambda: MINE.replace({"cuont": 3})),
            (mapwright.FileError, "absent.yaml", lambda: Recipe("absent.yaml")),
            (mapwright.RulesError, "of 900", lambda: MINE.replace(box).generate()),
            (mapwright.UsageError, "seed must be", lambda: MINE.generate(-1)),
            (mapwright.UsageError, "xyz", lambda: MINE.generate().write(self.folder / "a.xyz")),
            (mapwright.UsageError, "m9999", lambda: MINE.generate().edit("reroll m9999")),
            (mapwright.UsageError, "top, iso", lambda: MINE.generate().to_bytes("png", view="side")),
            (mapwright.InputError, "cannot hold", lambda: MINE.replace({"count": float("nan")})),
            (mapwright.CancelledError, "cancel", lambda: MINE.generate(progress=lambda *_: False)),
            (TypeError, "veiw", lambda: MINE.generate().to_bytes("png", veiw="iso")),
            (TypeError, "seed must be a whole number", lambda: MINE.generate(7.0)),
            (TypeError, "Part.MESHES", lambda: MINE.generate(parts="meshes")),
            (TypeError, "file or from a dict", lambda: Recipe(None)),
            (TypeError, "Level.load", lambda: mapwright.Level("a.json")),
            (TypeError, "pickle the level", lambda: pickle.dumps(MINE.generate().pieces[0])),
            (IndexError, "no Piece 9999", lambda: MINE.generate().pieces[9999]),
            (mapwright.UsageError, "shard must be", lambda: mapwright.batch(MINE, range(1), shard="1/2")),
            (ValueError, "null character", lambda: Recipe("a\0.yaml")),
            (ZeroDivisionError, "division", lambda: MINE.generate(progress=lambda *_: 1 / 0)),
        ]
        for kind, words, action in cases:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                action()

    def test_a_recipe_a_path_and_a_dict_serve_alike(self):
        source, path = {"generator": "cavern"}, self.folder / "a.json"
        path.write_text(json.dumps(source))
        rows = []
        for recipe in source, path, Recipe(path, None):
            mapwright.batch(recipe, range(3, 4), on_row=rows.append)
            self.assertEqual(mapwright.generate(recipe, 3).hash, rows[0].hash)
            self.assertEqual(mapwright.search(recipe, maximize="flips", budget=2).state.evaluations, 2)
        self.assertEqual([row.hash for row in rows], [rows[0].hash] * 3)

    def test_a_signal_stops_a_long_level(self):
        recipe = Recipe(EXAMPLES / "island.yaml", {"resolution": 4097})
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, signal.default_int_handler))
        start = time.process_time()
        with self.assertRaises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.02)
            recipe.generate()
        self.assertLess(time.process_time() - start, 1)

    def test_relative_paths_outlast_a_change_of_folder(self):
        shutil.copytree(EXAMPLES / "kits/mine", self.folder / "kits/mine")
        (self.folder / "elsewhere").mkdir()
        source = {
            "generator": "modules",
            "count": 3,
            "open_ends": True,
            "pieces": [{"file": "kits/mine/tunnel.glb"}],
        }
        with contextlib.chdir(self.folder):
            (self.folder / "a.json").write_text(json.dumps(source))
            recipe = Recipe("a.json")
            recipe.generate().write("saved.json")
            levels = [recipe.generate(), Recipe(source).generate(), mapwright.Level.load("saved.json")]
        with contextlib.chdir(self.folder / "elsewhere"):
            for level in levels:
                level.write("b.json")
                self.assertEqual(mapwright.Level.load("b.json").hash, level.hash)
                self.assertEqual(pickle.loads(pickle.dumps(level)).hash, level.hash)
                with self.assertRaisesRegex(mapwright.UsageError, "would be lost"):
                    level.write("../kits/mine/tunnel.glb")
            self.assertEqual(mapwright.batch(recipe, range(1), sweep={"count": "2..4"}).passed, 3)
            with self.assertRaisesRegex(mapwright.UsageError, "is the recipe"):
                levels[0].edit("pin m1").write("../a.json")
            with self.assertRaisesRegex(mapwright.UsageError, "is the recipe"):
                mapwright.search(recipe, "../a.json", maximize="depth", budget=2)

    def test_limits_can_be_set(self):
        self.addCleanup(setattr, mapwright.limits, "max_pieces", None)
        mapwright.limits.max_pieces = 5
        with self.assertRaisesRegex(mapwright.LimitError, "max_pieces"):
            MINE.generate()

    def test_warnings_point_at_the_caller(self):
        saved = self.folder / "a.json"
        MINE.generate().write(saved)
        saved.write_text(json.dumps(json.loads(saved.read_text()) | {"hash": "0" * 16}))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            mapwright.Level.load(saved)
        self.assertEqual([(w.category, w.filename) for w in caught], [(mapwright.MapwrightWarning, __file__)])

    def test_other_threads_run_during_generating(self):
        recipe = MINE.replace({"count": 4000})
        thread = threading.Thread(target=recipe.generate)
        ticks = [time.monotonic()]
        thread.start()
        while thread.is_alive():
            time.sleep(0.001)
            ticks.append(time.monotonic())
        self.assertLess(max(numpy.diff(ticks)), 0.5 * (ticks[-1] - ticks[0]))

    def test_options_are_described(self):
        self.assertIn("room_size", mapwright.describe("cavern"))
        self.assertEqual(
            mapwright.schema("cavern"), json.loads(run(COMMAND, "describe", "cavern", "--json").stdout)
        )


class Views(FolderTestCase):
    def read_everything(self, view, read):
        for name in dir(type(view)):
            if name.startswith("_") or not isinstance(getattr(type(view), name), Field | property):
                continue
            value = getattr(view, name)
            read.add(f"{type(view).__name__}.{name}")
            if isinstance(value, numpy.ndarray):
                self.assertTrue(numpy.isfinite(value).all(), name)
            is_list = type(value).__name__ == "Items"
            for inner in [*value[:2], *value[-1:]] if is_list else [value]:
                if isinstance(inner, View):
                    self.assertIn(type(inner).__name__, repr(inner))
                    self.read_everything(inner, read)

    def test_every_field_can_be_read(self):
        read = set()
        for name, settings in SMALL.items():
            level = mapwright.generate(EXAMPLES / name, 1, settings)
            self.read_everything(level, read)
            self.read_everything(level.check(), read)
        for name in "Bone.parent Socket.matrix Lane.points Room.box Layer.color Material.json Finding.rule".split():
            self.assertIn(name, read)

    def test_heights_are_those_of_the_heightmap(self):
        level = mapwright.generate(EXAMPLES / "island.yaml", 2, {"resolution": 65}, parts=Part.HEIGHTS)
        field = level.height_field
        written = numpy.frombuffer(level.to_bytes("r16"), "<u2").reshape(field.heights.shape)
        numpy.testing.assert_allclose(field.heights / field.size[1], written / 65535, atol=1e-4)
        self.assertIsNone(field.normals)

    def test_joined_sockets_meet_in_the_world(self):
        level = MINE.generate(4)
        numpy.testing.assert_array_equal(level.positions, [piece.position for piece in level.pieces])
        piece = level.piece("m3")
        for socket in piece.sockets:
            other = level.pieces[socket.piece]
            there = other.matrix @ [*other.sockets[socket.socket].position, 1]
            numpy.testing.assert_allclose(piece.matrix @ [*socket.position, 1], there, atol=1e-3)

    def test_an_array_keeps_its_level_alive_and_cannot_change_it(self):
        positions = MINE.generate(1).meshes[0].primitives[0].positions[::2]
        before = positions.copy()
        gc.collect()
        for seed in range(2, 20):
            MINE.generate(seed)
        numpy.testing.assert_array_equal(positions, before)
        with self.assertRaises(ValueError):
            positions[0] = 0
        with self.assertRaises(ValueError):
            positions.flags.writeable = True

    def test_levels_are_freed_without_the_collector(self):
        gc.disable()
        self.addCleanup(gc.enable)
        for seed in range(330):
            if seed == 30:
                before = resident_bytes()
            self.assertGreater(len(MINE.generate(seed).pieces[0].mesh.primitives[0].positions), 0)
        self.assertLess(resident_bytes() - before, 8 * 2**20)

    def test_navmesh_and_roads_answer(self):
        level = mapwright.generate(EXAMPLES / "dungeon.yaml")
        route = level.routes[0]
        path = level.navmesh.path(route.positions[0], route.positions[-1])
        numpy.testing.assert_allclose(path[-1], level.navmesh.nearest(route.positions[-1]), atol=0.3)
        roads = mapwright.generate({"generator": "city", "size": 4}, parts=Part.ROADS | Part.LANES).roads
        start = roads.nearest(roads.spawns[0].position, roads.spawns[0].forward)
        lanes = roads.route(start, roads.spawns[-1])
        self.assertEqual((lanes[0], lanes[-1]), (roads.spawns[0].lane, roads.spawns[-1].lane))
        by_points = roads.route(start.position, roads.spawns[-1].position)
        numpy.testing.assert_array_equal(by_points, lanes)
        self.assertTrue(all(b in roads.lanes[a].next for a, b in zip(lanes, lanes[1:], strict=False)))


class Levels(FolderTestCase):
    def test_an_edit_is_that_of_the_command_and_keeps_the_original(self):
        level, saved = MINE.generate(7), self.folder / "a.json"
        before = level.positions.copy()
        level.write(saved)
        edited = level.edit("reroll m3", seed=2)
        theirs = json.loads(run(COMMAND, "edit", saved, "--reroll=m3", "--seed=2", "--json", "-o", saved).stdout)
        self.assertEqual(edited.hash, theirs["hash"])
        self.assertNotEqual(edited.hash, level.hash)
        numpy.testing.assert_array_equal(level.positions, before)
        self.assertTrue(edited.check())

    def test_a_fault_is_in_the_report(self):
        path = self.folder / "a.tmj"
        mapwright.generate(EXAMPLES / "cavern.yaml").write(path)
        self.assertTrue(mapwright.check(path).ok)
        document = json.loads(path.read_text())
        tiles, middle = document["layers"][0]["data"], document["width"] // 2
        tiles[middle :: document["width"]] = [tiles[0]] * document["height"]
        path.write_text(json.dumps(document))
        report = mapwright.check(path)
        self.assertFalse(report)
        with self.assertRaises(mapwright.CheckError) as caught:
            report.raise_for_faults()
        self.assertIn(report.faults[0].message, str(caught.exception))

    def test_formats_of_several_files(self):
        level = MINE.generate()
        self.assertEqual(sorted(level.to_files("a.gltf"))[:2], ["a.bin", "a.gltf"])
        with self.assertRaisesRegex(mapwright.UsageError, "to_files"):
            level.to_bytes("gltf")

    def test_notebooks_get_a_picture(self):
        for name, settings in SMALL.items():
            picture = io.BytesIO(mapwright.generate(EXAMPLES / name, 1, settings)._repr_png_())
            self.assertEqual(picture.read(4), b"\x89PNG")
        self.assertIsNone(MINE.generate(parts=Part.NONE)._repr_png_())

    def test_pickles(self):
        recipe = MINE.replace({"count": 12})
        level = recipe.generate(3).edit("reroll m2")
        kept = [recipe, level, level.pieces[0]]
        self.assertEqual(list(map(id, copy.deepcopy(kept))), list(map(id, kept)))
        self.assertEqual(pickle.loads(pickle.dumps(recipe)).generate(3).hash, recipe.generate(3).hash)
        self.assertTrue(pickle.loads(pickle.dumps(level)).to_bytes("glb") == level.to_bytes("glb"))
