"""Operators that give a model its sockets, bones and dials."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy
from mathutils import Matrix, Vector, geometry

from . import objects
from .command import Action, Problem

UP = Vector((0, 0, 1))


def frame(place: Any, out: Any) -> Any:
    """With +Y out, and +Z as near to up as can be."""
    up = UP if abs(out.z) < 0.99 else Vector((0, 1, 0))
    right = out.cross(up).normalized()
    return Matrix.Translation(place) @ Matrix((right, out, right.cross(out))).transposed().to_4x4()


def doorway(thing: Any) -> tuple[Any, str | None]:
    """The socket of the selected rim, in the world, and the bone that moves the rim most."""
    mesh = bmesh.from_edit_mesh(thing.data)
    rim = [vertex for vertex in mesh.verts if vertex.select]
    if len(rim) < 2:
        raise Problem("Select the edges of a doorway, or leave Edit Mode to add the socket at the 3D cursor")
    points = numpy.array([thing.matrix_world @ vertex.co for vertex in rim])
    middle = Vector(points.mean(axis=0))
    _, sizes, axes = numpy.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    # The end of a flat road is only a line.
    out = Vector(axes[2]) if sizes[1] > 1e-3 * sizes[0] else Vector(axes[0]).cross(UP).normalized()
    behind = [edge.other_vert(vertex) for vertex in rim for edge in vertex.link_edges]
    depth = sum((thing.matrix_world @ vertex.co - middle).dot(out) for vertex in behind)
    if abs(depth) < 1e-6:  # a hole in a flat wall
        depth = sum((thing.matrix_world @ vertex.co - middle).dot(out) for vertex in mesh.verts)
    if out.length == 0 or depth == 0:
        raise Problem("The selection is no doorway: select one flat rim at the edge of the piece")
    socket = frame(middle, -out if depth > 0 else out)
    local = numpy.array([socket.inverted() @ Vector(point) for point in points])
    foot = ((local[:, 0].min() + local[:, 0].max()) / 2, 0, local[:, 2].min())

    weights, layer, armature = Counter[str](), mesh.verts.layers.deform.active, thing.find_armature()
    for vertex in rim if layer and armature else []:
        weights.update({thing.vertex_groups[group].name: weight for group, weight in vertex[layer].items()})
    bones = [name for name, _ in weights.most_common() if name in armature.data.bones]
    return socket @ Matrix.Translation(foot), bones[0] if bones else None


def add_socket_bone(armature: Any, name: str, socket: Any, parent: str | None) -> None:
    if not armature.visible_get():
        raise Problem(f'Unhide the armature "{armature.name}" first, as the socket becomes one of its bones')
    objects.select([armature], armature)
    objects.set_mode("EDIT")
    bones, local = armature.data.edit_bones, armature.matrix_world.inverted() @ socket
    place = local.translation
    nearest = min(bones, key=lambda bone: (not bone.use_deform, (bone.center - place).length), default=None)
    bone = bones.new(name)
    bone.head, bone.tail, bone.use_deform = place, local @ Vector((0, 1, 0)), False
    bone.align_roll(local.to_3x3() @ UP)
    bone.parent = bones[parent] if parent else nearest


class AddSocket(Action, bpy.types.Operator):
    """Add a socket at the foot of the selected doorway, facing out. In Object Mode, add one at the 3D cursor"""

    bl_idname, bl_label = "mapwright.add_socket", "Add Socket"

    socket_type: bpy.props.StringProperty(name="Type", description="A socket joins only those of its type")

    def perform(self, context: Any, scratch: Path) -> None:
        if not re.fullmatch(r"[\w-]*", self.socket_type):
            raise Problem("A socket's type is one word, such as door")
        name, thing = f"socket_{self.socket_type}".rstrip("_"), context.object
        if thing and thing.type == "EMPTY" and thing.name.lower().startswith("socket"):
            thing = thing.parent
        socket, bone = doorway(thing) if context.mode == "EDIT_MESH" else (context.scene.cursor.matrix.copy(), None)
        with objects.in_object_mode():
            if armature := objects.armature_of(thing):
                add_socket_bone(armature, name, socket, bone)
                return
            empty = bpy.data.objects.new(name, None)
            empty.empty_display_type = "ARROWS"
            (thing.users_collection[0] if thing else context.collection).objects.link(empty)
            empty.parent = thing
            empty.matrix_world = socket


def stash(armature: Any, action: Any, name: str) -> None:
    """An action is exported if it is on a track, and under the track's name."""
    animation = armature.animation_data_create()
    for old in [track for track in animation.nla_tracks if track.name == name]:
        animation.nla_tracks.remove(old)
    track = animation.nla_tracks.new()
    track.name, track.mute = name, True
    track.strips.new(name, 1, action)


class SaveDial(Action, bpy.types.Operator):
    """Save the armature's pose as a dial, and go back to rest. Each placed piece takes some share of each dial"""

    bl_idname, bl_label = "mapwright.save_dial", "Save Pose as Dial"

    dial: bpy.props.StringProperty(name="Name", default="Left", description="A dial of this name is replaced")

    def invoke(self, context: Any, event: Any) -> Any:
        return context.window_manager.invoke_props_dialog(self)

    def perform(self, context: Any, scratch: Path) -> None:
        armature, name = objects.armature_of(context.object), self.dial.strip()
        if not armature or not name:
            raise Problem("Select a rigged piece, and give the dial a name")
        at_rest = numpy.identity(4)
        posed = [bone for bone in armature.pose.bones if not numpy.allclose(bone.matrix_basis, at_rest, atol=1e-6)]
        if not posed:
            raise Problem("The piece is at rest. Move some bones in Pose Mode first")
        animation = armature.animation_data_create()
        earlier, animation.action = animation.action, None
        if earlier and not any(strip.action == earlier for track in animation.nla_tracks for strip in track.strips):
            stash(armature, earlier, earlier.name)
        rotations = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}
        for bone in posed:
            for path in ("location", rotations.get(bone.rotation_mode, "rotation_euler"), "scale"):
                bone.keyframe_insert(path, frame=1)
        action, animation.action = animation.action, None
        stash(armature, action, name)
        action.name = name
        objects.rest(armature)


def squaring(things: list[Any]) -> Any:
    """The turn that lines a piece up with the axes, if it stands askew in the scene."""
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [thing.evaluated_get(graph) for thing in things if thing.type == "MESH"]
    points = [(mesh.matrix_world @ vertex.co).xy for mesh in meshes for vertex in mesh.data.vertices]
    if not points:
        return Matrix.Identity(4)
    outline = numpy.array([points[index] for index in geometry.convex_hull_2d(points)])

    def footprint(turn: Any) -> float:
        return float(numpy.ptp(outline @ numpy.array(turn)[:2, :2].T, axis=0).prod())

    def best_of(angles: Iterable[float]) -> Any:
        return min((Matrix.Rotation(math.remainder(angle, math.pi / 2), 4, "Z") for angle in angles), key=footprint)

    own = best_of([0, *(-mesh.matrix_world.to_euler().z for mesh in meshes)])
    # For a rotation that has been applied. Rough sides alone can make a slanted box a little tighter.
    fitted = best_of(-math.atan2(y, x) for x, y in outline - numpy.roll(outline, 1, axis=0))
    return fitted if footprint(fitted) < 0.95 * footprint(own) else own


def export_turned(things: list[Any], turn: Any, path: Path) -> None:
    """By a parent, which leaves the objects' own numbers as they are."""
    roots = [thing for thing in things if not thing.parent]
    holder = bpy.data.objects.new("Piece", None)
    bpy.context.scene.collection.objects.link(holder)
    try:
        holder.matrix_world = turn
        for root in roots:
            root.parent = holder
        bpy.context.view_layer.update()
        objects.export_gltf([*things, holder], path)
    finally:
        bpy.data.objects.remove(holder)
        bpy.context.view_layer.update()


class AutoRig(Action, bpy.types.Operator):
    """Make a copy of a static, straight model with bones, sockets, dials and a collider, and hide the original"""

    bl_idname, bl_label = "mapwright.auto_rig", "Auto-Rig"

    along: bpy.props.EnumProperty(
        name="Runs along",
        description="The scene's axis that is nearest to the piece's direction",
        items=[("longest", "Its longer side", ""), ("x", "X", ""), ("z", "Y", "")],
    )
    turn: bpy.props.FloatProperty(
        name="Turn", description="Degrees; -1 picks what fits", default=-1, min=-1, max=170
    )
    slope: bpy.props.FloatProperty(
        name="Slope", description="Degrees; -1 picks what fits", default=-1, min=-1, max=90
    )
    twist: bpy.props.FloatProperty(name="Twist", description="Degrees", min=0, max=170)
    stretch: bpy.props.FloatProperty(
        name="Stretch", description="A share of the length", default=0.25, min=0, max=10
    )

    def perform(self, context: Any, scratch: Path) -> None:
        originals = objects.piece_of(context)
        static, rigged = scratch / f"{bpy.path.clean_name(originals[0].name)}.glb", scratch / "with.rig.glb"
        with objects.in_object_mode():
            turn = squaring(originals)
            export_turned(originals, turn, static)
        numbers = {name: getattr(self, name) for name in ("turn", "slope", "twist", "stretch")}
        settings = [f"--set={name}={value:.4f}" for name, value in numbers.items() if value >= 0]
        settings += [] if self.along == "longest" else [f"--set=along={self.along}"]
        self.run("rig", static, *settings, "-o", rigged)

        objects.set_mode("OBJECT")
        things = objects.import_gltf(rigged, originals[0].users_collection[0])
        armature = next(thing for thing in things if thing.type == "ARMATURE")
        if armature.animation_data:
            armature.animation_data.action = None
        objects.rest(armature)
        armature.show_in_front = True
        for root in (thing for thing in things if not thing.parent):
            root.matrix_basis = turn.inverted() @ root.matrix_basis
        for thing in filter(objects.is_collider, things):
            thing.display_type, thing.hide_render = "WIRE", True
        objects.select(things, armature)
        for thing in originals:
            thing.hide_set(True)


CLASSES = [AddSocket, SaveDial, AutoRig]
