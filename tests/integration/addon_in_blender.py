"""Installs the add-on as a user does, and works with it.

blender -b --python-exit-code 1 -P addon_in_blender.py -- ADDON.zip PROGRAM EXAMPLES FOLDER
"""

import json
import shutil
import subprocess
import sys
import unittest
from math import radians
from pathlib import Path

import bmesh
import bpy
from mathutils import Quaternion

ADDON, PROGRAM, EXAMPLES, FOLDER = map(Path, sys.argv[-4:])
bpy.ops.preferences.addon_install(filepath=str(ADDON))
bpy.ops.preferences.addon_enable(module="mapwright_blender")
preferences = bpy.context.preferences.addons["mapwright_blender"].preferences
tools = bpy.ops.mapwright


def mapwright(*words):
    done = subprocess.run([PROGRAM, *words, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def select(*things):
    bpy.ops.object.select_all(action="DESELECT")
    for thing in things:
        thing.select_set(True)
    bpy.context.view_layer.objects.active = things[-1]


def tube(length, open_ends, cuts=0):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, length / 2, 1.5), scale=(4, length, 3))
    bpy.ops.object.transform_apply()
    mesh = bmesh.new()
    mesh.from_mesh(bpy.context.object.data)
    bmesh.ops.delete(
        mesh, geom=[f for f in mesh.faces if f.calc_center_median().y in open_ends], context="FACES_ONLY"
    )
    bmesh.ops.subdivide_edges(mesh, edges=[e for e in mesh.edges if e.verts[0].co.y != e.verts[1].co.y], cuts=cuts)
    bmesh.ops.reverse_faces(mesh, faces=mesh.faces)
    mesh.to_mesh(bpy.context.object.data)
    return bpy.context.object


def add_socket(thing, y, **options):
    select(thing)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="DESELECT")
    for vertex in bmesh.from_edit_mesh(thing.data).verts:
        vertex.select = abs(vertex.co.y - y) < 1e-4
    tools.add_socket(**options)
    assert bpy.context.mode == "EDIT_MESH"
    bpy.ops.object.mode_set(mode="OBJECT")


def findings(*severities):
    found = bpy.context.window_manager.mapwright_findings
    return "\n".join(finding.message for finding in found if finding.severity in severities)


def generate(recipe, settings=""):
    request = bpy.context.scene.mapwright
    request.recipe, request.settings, request.seed = str(recipe), settings, 3
    tools.generate()
    return request.level


def things_of(level):
    return {thing["id"]: thing for thing in level.objects if "id" in thing}


class Scene(unittest.TestCase):
    def setUp(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        preferences.program = str(PROGRAM)


class Pieces(Scene):
    def test_a_kit_from_two_boxes_makes_sound_levels(self):
        tube(10, (0, 10))
        tools.auto_rig(turn=40)
        armature = bpy.context.object
        for bone in [bone for bone in armature.pose.bones if "socket" not in bone.name][2:4]:
            bone.rotation_quaternion = Quaternion((0, 0, 1), radians(5))
        tools.save_dial(dial="Sway")
        tools.export_piece(filepath=str(FOLDER / "corridor.glb"))
        self.assertEqual(findings("fault", "warning"), "")
        for words in (
            '"Left" turns a socket by 40 degrees',
            '"Sway" turns a socket by 10 degrees',
            "a collider of",
        ):
            self.assertIn(words, findings("note"))

        cap = tube(1, (0,))
        add_socket(cap, 0)
        tools.make_collider()
        cap.children[0].hide_set(True)
        tools.export_piece(filepath=str(FOLDER / "cap"))
        self.assertIn("at (0, 0, 0), facing (0, 0, 1), has a doorway of 4 x 3 m", findings("note"))
        self.assertIn("a collider of 10", findings("note"))
        self.assertTrue(cap.children[0].hide_get())

        recipe = FOLDER / "kit.yaml"
        recipe.write_text(
            "{generator: modules, count: 9, pieces: [{file: corridor.glb}, {file: cap.glb, cap: true}]}"
        )
        self.assertEqual(mapwright("batch", recipe, "--seeds=1..20", "--check")["passed"], 20)
        self.assertEqual(len(things_of(generate(recipe)).keys() & {f"m{i}" for i in range(9)}), 9)

    def test_a_socket_of_a_rigged_mesh_follows_its_rim(self):
        mesh = tube(10, (0, 10), cuts=9)
        bpy.ops.object.armature_add(enter_editmode=True)
        armature = bpy.context.object
        armature.data.edit_bones[0].tail = (0, 10, 0)
        bpy.ops.armature.select_all(action="SELECT")
        bpy.ops.armature.subdivide()
        bpy.ops.object.mode_set(mode="OBJECT")
        select(mesh, armature)
        bpy.ops.object.parent_set(type="ARMATURE_NAME")
        for vertex in mesh.data.vertices:
            mesh.vertex_groups["Bone"].add([vertex.index], 1 - vertex.co.y / 10, "REPLACE")
            mesh.vertex_groups["Bone.001"].add([vertex.index], vertex.co.y / 10, "REPLACE")
        mesh.shape_key_add(name="Basis")
        for point in mesh.shape_key_add(name="Wide").data:
            point.co.x *= 1.3 if 2.5 < point.co.y < 7.5 else 1
        for y in (0, 10):
            add_socket(mesh, y, socket_type="door")
        tools.make_collider(detail=0.6)
        for degrees in (30, 20):
            armature.pose.bones["Bone.001"].rotation_quaternion = Quaternion((0, 0, 1), radians(degrees))
            tools.save_dial(dial="Left")
        tools.check_piece()
        self.assertEqual(findings("fault"), "")
        self.assertIn("of type door, at (0, 0, -10), facing (0, 0, -1)", findings("note"))
        self.assertEqual(findings("note").count("turns a socket"), 1)
        self.assertIn('"Left" turns a socket by 20 degrees', findings("note"))
        self.assertIn('"Wide" moves the mesh', findings("note"))
        collider = bpy.data.objects["TrueCollider"].data
        self.assertLess(len(collider.vertices), len(mesh.data.vertices))
        self.assertEqual(sum(vertex.co.y in (0, 10) for vertex in collider.vertices), 8)

    def test_a_plain_box_is_a_corridor_and_other_scenes_stay_out(self):
        box = tube(10, (0, 10))
        for y in (0, 10):
            add_socket(box, y)
        other, stranger = bpy.data.scenes.new("Other"), box.copy()
        other.collection.objects.link(stranger)
        stranger.select_set(True, view_layer=other.view_layers[0])
        tools.export_piece(filepath=str(FOLDER / "box.glb"))
        self.assertEqual(findings("fault", "warning"), "")
        self.assertEqual(findings("note").count("has a doorway of 4 x 3 m"), 2)
        self.assertNotIn(b"Other", (FOLDER / "box.glb").read_bytes())

    def test_a_straight_that_stands_askew_is_rigged_along_itself(self):
        box = tube(10, (0, 10))
        box.location.x, box.rotation_euler.z = 20, radians(30)
        tools.auto_rig()
        tools.check_piece()
        self.assertEqual(findings("fault", "warning"), "")
        self.assertIn("at (15, 0, -8.66), facing (-0.5, 0, -0.866), has a doorway of 4 x 3 m", findings("note"))
        self.assertEqual((box.parent, box.matrix_world.translation[:]), (None, (20, 0, 0)))

    def test_a_straight_is_rigged_along_itself_after_its_rotation_is_applied(self):
        tube(10, (0, 10)).rotation_euler.z = radians(30)
        bpy.ops.object.transform_apply()
        tools.auto_rig()
        tools.check_piece()
        self.assertEqual(findings("fault", "warning"), "")
        self.assertIn("at (-5, 0, -8.66), facing (-0.5, 0, -0.866), has a doorway of 4 x 3 m", findings("note"))

    def test_a_collider_has_each_mesh_with_its_own_modifiers(self):
        posts, box = tube(1, ()), tube(10, (0, 10))
        posts.modifiers.new("Row", "ARRAY").count = 3
        select(posts, box)
        tools.make_collider()
        collider = bpy.data.objects["TrueCollider"]
        self.assertEqual((len(collider.data.vertices), len(collider.modifiers)), (3 * 8 + 8, 0))
        self.assertEqual(len(posts.data.vertices), 8)

    def test_a_fault_is_listed_with_its_fix(self):
        tube(10, (0, 10))
        bpy.context.scene.cursor.location = (0, 5, 0)
        tools.add_socket()
        tools.check_piece()
        self.assertIn("socket", findings("fault", "warning"))

    def test_mistakes_get_a_message(self):
        cases = [
            (tools.check_piece, "Select the piece"),
            (tools.generate, "Choose a recipe"),
            (tools.update, "first"),
        ]
        for operator, words in [
            *cases,
            (tools.save_dial, "rigged piece"),
            (lambda: generate("absent.yaml"), "absent"),
        ]:
            with self.assertRaisesRegex(RuntimeError, words):
                operator()
        preferences.program = str(FOLDER / "nothing")
        with self.assertRaisesRegex(RuntimeError, "Preferences"):
            generate(EXAMPLES / "mine.yaml")


class Levels(Scene):
    def test_moving_a_point_rebuilds_only_what_is_near(self):
        recipe = Path(shutil.copy(EXAMPLES / "island.yaml", FOLDER))
        shutil.copytree(EXAMPLES / "kits/nature", FOLDER / "kits/nature")
        settings = [
            "resolution=129",
            "mesh.chunk=16",
            "erosion=false",
            "scatter=[{file: kits/nature/pine.glb, spacing: 50}]",
        ]
        generate(recipe, "; ".join(settings))
        bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "island.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "island.blend"))
        level = bpy.context.scene.mapwright.level
        for thing in level.objects:
            thing["is_old"] = True
        lattice, counts = level.mapwright.lattice, (len(bpy.data.materials), len(bpy.data.images))

        select(lattice)
        bpy.ops.object.mode_set(mode="EDIT")
        vertex = list(bmesh.from_edit_mesh(lattice.data).verts)[8 * 17 + 6]
        vertex.co.z = 150
        peak = vertex.co.copy()
        tools.update()
        self.assertEqual(bpy.context.edit_object, lattice)

        built = {id: thing for id, thing in things_of(level).items() if "is_old" not in thing}
        chunks = [thing for id, thing in built.items() if id.startswith("chunk")]
        self.assertTrue(0 < len(chunks) <= 25, len(chunks))
        self.assertEqual(sum(id.startswith("chunk") for id in things_of(level)), 64)
        self.assertTrue(all((thing.location - peak).xy.length < 450 for thing in built.values()))
        self.assertEqual((len(bpy.data.materials), len(bpy.data.images)), counts)

        saved, ours = FOLDER / "theirs.json", FOLDER / "ours.json"
        mapwright("generate", recipe, "--seed=3", *(f"--set={setting}" for setting in settings), "-o", saved)
        expected = mapwright("edit", saved, "--move=p6_8=150", "-o", saved, "-o", FOLDER / "theirs.r16")
        tools.save_level(filepath=str(ours))
        self.assertEqual(json.loads(ours.read_text())["hash"], expected["hash"])
        top = max(memoryview((FOLDER / "theirs.r16").read_bytes()).cast("H")) / 65535 * 160
        ground = [thing for id, thing in things_of(level).items() if id.startswith("chunk")]
        self.assertAlmostEqual(
            max(v.co.z + chunk.location.z for chunk in ground for v in chunk.data.vertices), top, 1
        )

        list(bmesh.from_edit_mesh(lattice.data).verts)[40].co.z = 9000
        with self.assertRaisesRegex(RuntimeError, "p6_2"):
            tools.update()

    def test_a_reroll_keeps_the_other_objects_and_the_artist_s_own(self):
        level = generate(EXAMPLES / "mine.yaml", "count=20")
        before = json.loads(level.mapwright.saved)["hash"]
        for thing in level.objects:
            thing["is_old"] = True
        lamp = bpy.data.objects.new("lamp", None)
        level.objects.link(lamp)
        lamp.parent = things_of(level)["m4"]
        copy = lamp.parent.copy()
        level.objects.link(copy)
        copy.name, copy["kind"] = "a copy", "mine"
        select(lamp.parent)
        tools.edit_selected(verb="reroll")
        self.assertNotEqual(json.loads(level.mapwright.saved)["hash"], before)
        modules = [thing for thing in level.objects if thing.get("kind") == "module"]
        self.assertEqual(len(modules), 20)
        self.assertTrue(0 < sum("is_old" in thing for thing in modules) < 20)
        self.assertIn("lamp", level.objects)
        self.assertIn("a copy", level.objects)

    def test_duplicates_are_the_artist_s_whatever_becomes_of_their_originals(self):
        bpy.context.scene.mapwright.colliders = True
        level, copies = generate(EXAMPLES / "mine.yaml", "count=10"), set()
        count, renamed, deleted = len(level.objects), things_of(level)["m2"], things_of(level)["m3"]
        for thing in renamed, deleted, renamed.children[0]:
            select(thing)
            bpy.ops.object.duplicate()
            copies.add(bpy.context.object.name)
        with self.assertRaisesRegex(RuntimeError, "Select some things"):
            tools.edit_selected(verb="reroll")
        renamed.name = "entrance"
        select(deleted)
        bpy.ops.object.delete()
        tools.update()
        self.assertEqual((len(level.objects), len(bpy.data.objects)), (count + 3, count + 3))
        self.assertIn("entrance", level.objects)
        bpy.context.scene.mapwright.colliders = False
        generate(EXAMPLES / "shapes/rock.yaml")
        self.assertEqual({thing.name for thing in level.objects if thing.get("kind") != "shape"}, copies)

    def test_a_level_that_has_no_list_of_its_objects_is_still_updated(self):
        level = generate(EXAMPLES / "mine.yaml", "count=10")
        before = set(level.objects)
        level.mapwright.members.clear()
        tools.update()
        self.assertEqual(set(level.objects), before)

    def test_a_level_outlives_moved_files_and_a_deleted_lattice(self):
        project, pine = FOLDER / "project", EXAMPLES / "kits/nature/pine.glb"
        (project / "scenes").mkdir(parents=True)
        shutil.copy(pine, project)
        (project / "a.yaml").write_text(
            "{generator: terrain, resolution: 17, scatter: [{file: pine.glb, spacing: 400}]}"
        )
        bpy.ops.wm.save_as_mainfile(filepath=str(project / "a.blend"))
        level = generate("//a.yaml")
        bpy.ops.wm.save_as_mainfile(filepath=str(project / "scenes/a.blend"))
        select(level.mapwright.lattice)
        bpy.ops.object.delete()
        tools.update()
        self.assertIn("Lattice", level.objects)
        bpy.context.scene.mapwright.recipe = str(project.rename(FOLDER / "moved") / "a.yaml")
        self.assertEqual(tools.update(), {"FINISHED"})

    def test_each_generator_comes_in_and_replaces_the_last(self):
        for name, settings, kind in [
            ("city.yaml", "size=3", "road"),
            ("cavern.yaml", "rooms=[3, 2]", "marker"),
            ("shapes/rock.yaml", "", "shape"),
        ]:
            kinds = {thing.get("kind") for thing in generate(EXAMPLES / name, settings).objects}
            self.assertIn(kind, kinds)
        self.assertEqual(kinds - {None}, {"shape"})


sys.exit(not unittest.main(argv=["addon"], exit=False).result.wasSuccessful())
