"""Does in Blender what docs/artists.md says, with the operators behind its menus.

blender -b --python-exit-code 1 -P follow_guide.py -- FOLDER
"""

import sys
from math import radians

import bmesh
import bpy
from mathutils import Euler

FOLDER = sys.argv[-1]


def select(*things):
    bpy.ops.object.select_all(action="DESELECT")
    for thing in things:
        thing.select_set(True)
    bpy.context.view_layer.objects.active = things[-1]


def tube(length, cuts, open_ends):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, length / 2, 1.5), scale=(4, length, 3))
    bpy.ops.object.transform_apply()
    thing = bpy.context.object
    mesh = bmesh.new()
    mesh.from_mesh(thing.data)
    ends = [face for face in mesh.faces if face.calc_center_median().y in open_ends]
    bmesh.ops.delete(mesh, geom=ends, context="FACES_ONLY")
    lengthwise = [edge for edge in mesh.edges if edge.verts[0].co.y != edge.verts[1].co.y]
    bmesh.ops.subdivide_edges(mesh, edges=lengthwise, cuts=cuts)
    mesh.to_mesh(thing.data)
    return thing


def face_inward(thing):
    select(thing)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.flip_normals()
    bpy.ops.object.mode_set(mode="OBJECT")


def weigh_rim(thing, y, bone):
    rim = [vertex.index for vertex in thing.data.vertices if vertex.co.y == y]
    for group in thing.vertex_groups:
        group.remove(rim)
    thing.vertex_groups[bone].add(rim, 1, "REPLACE")


def add_bones():
    bpy.ops.object.armature_add(enter_editmode=True)
    armature = bpy.context.object
    bones = armature.data.edit_bones
    bones[0].tail = (0, 10, 0)
    bpy.ops.armature.select_all(action="SELECT")
    bpy.ops.armature.subdivide(number_cuts=4)
    chain = sorted(bones, key=lambda bone: bone.head.y)
    for parent, y, out in ((chain[0], 0, -1), (chain[-1], 10, 1)):
        socket = bones.new("socket")
        socket.head, socket.tail, socket.parent, socket.use_deform = (0, y, 0), (0, y + out, 0), parent, False
    bpy.ops.armature.select_all(action="SELECT")
    bpy.ops.armature.calculate_roll(type="GLOBAL_POS_Z")
    names = [bone.name for bone in chain]
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature, names


def add_dial(armature, bones, name, x, z):
    action = bpy.data.actions.new(name)
    animation = armature.animation_data_create()
    animation.action = action
    for bone in bones[1:]:
        armature.pose.bones[bone].rotation_quaternion = Euler((radians(x), 0, radians(z))).to_quaternion()
        armature.pose.bones[bone].keyframe_insert("rotation_quaternion", frame=1)
    # What the Stash button does.
    track = animation.nla_tracks.new()
    track.name, track.mute = "[Action Stash]", True
    track.strips.new(name, 1, action)
    animation.action = None
    for bone in armature.pose.bones:
        bone.rotation_quaternion = (1, 0, 0, 0)


def corridor():
    mesh = tube(10, 9, (0, 10))
    armature, bones = add_bones()
    select(mesh, armature)
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    weigh_rim(mesh, 0, bones[0])
    weigh_rim(mesh, 10, bones[-1])
    face_inward(mesh)
    for name, x, z in (("Left", 0, 12), ("Right", 0, -12), ("Up", 4, 0), ("Down", -4, 0)):
        add_dial(armature, bones, name, x, z)
    mesh.shape_key_add(name="Basis")
    for point in mesh.shape_key_add(name="Wide").data:
        if 2.5 < point.co.y < 7.5:
            point.co.x *= 1.5
    select(mesh)
    bpy.ops.object.duplicate()
    bpy.context.object.name = "TrueCollider"
    bpy.ops.export_scene.gltf(filepath=f"{FOLDER}/corridor.glb")


def cap():
    face_inward(tube(1, 0, (0,)))
    bpy.ops.object.empty_add(type="ARROWS", rotation=(0, 0, radians(180)))
    bpy.context.object.name = "socket"
    bpy.ops.export_scene.gltf(filepath=f"{FOLDER}/cap.glb")


corridor()
cap()
