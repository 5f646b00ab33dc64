"""From a piece to Blender objects and a .glb file."""

from collections.abc import Callable, Mapping, Sequence
from math import radians
from pathlib import Path

import bpy
from mathutils import Euler

from .mesh import Material, Mesh
from .rig import ROOT, Bone, Dial, Piece

Form = Mapping[str, float]


def _linear(colour: int) -> tuple[float, ...]:
    channels = [(colour >> shift & 0xFF) / 255 for shift in (16, 8, 0)]
    return (*(c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels), 1.0)


def _object(name: str, data: bpy.types.ID | None) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def _material(source: Material) -> bpy.types.Material:
    material = bpy.data.materials.new(source.name)
    material.use_nodes = True
    material.use_backface_culling = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Roughness"].default_value = source.roughness
    inputs["Metallic"].default_value = source.metallic
    inputs["Emission"].default_value = _linear(source.glow)
    colours = material.node_tree.nodes.new("ShaderNodeVertexColor")
    material.node_tree.links.new(colours.outputs["Color"], inputs["Base Color"])
    return material


def _paint(data: bpy.types.Mesh, mesh: Mesh) -> None:
    materials = list(dict.fromkeys(paint.material for paint in mesh.paints))
    for material in materials:
        data.materials.append(_material(material))
    # Blender 3.4's exporter scrambles colours that are stored on face corners.
    colours = data.color_attributes.new("Colour", "BYTE_COLOR", "POINT")
    data.color_attributes.render_color_index = 0
    for polygon, paint in zip(data.polygons, mesh.paints, strict=True):
        polygon.material_index = materials.index(paint.material)
        for vertex in polygon.vertices:
            colours.data[vertex].color = _linear(paint.colour)


def _mesh_object(name: str, mesh: Mesh, shapes: Mapping[str, Mesh]) -> bpy.types.Object:
    data = bpy.data.meshes.new(name)
    data.from_pydata(mesh.points, [], mesh.triangles)
    thing = _object(name, data)
    if shapes:
        thing.shape_key_add(name="Basis")
    for key, shape in shapes.items():
        if shape.triangles != mesh.triangles:
            raise ValueError(f'{name}: shape key "{key}" changes the faces; it may only move them')
        block = thing.shape_key_add(name=key, from_mix=False)
        block.data.foreach_set("co", [value for point in shape.points for value in point])
    return thing


def _skin(thing: bpy.types.Object, mesh: Mesh, armature: bpy.types.Object) -> None:
    for index, weights in enumerate(mesh.weights):
        for bone, weight in weights.items():
            group = thing.vertex_groups.get(bone) or thing.vertex_groups.new(name=bone)
            group.add([index], weight, "REPLACE")
    thing.parent = armature
    thing.modifiers.new("Armature", "ARMATURE").object = armature


def _armature(bones: Sequence[Bone]) -> bpy.types.Object:
    armature = _object("Armature", bpy.data.armatures.new("Armature"))
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for source in [Bone("root", "", ROOT.matrix, 0.5), *bones]:
        bone = armature.data.edit_bones.new(source.name)
        bone.tail = (0, source.length, 0)
        bone.matrix = source.matrix
        bone.parent = armature.data.edit_bones.get(source.parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    armature.animation_data_create()
    return armature


def _action(armature: bpy.types.Object, name: str, dial: Dial) -> None:
    action = bpy.data.actions.new(name)
    action.id_root = "OBJECT"
    for bone, move in dial.items():
        channels = {}
        if move.turn or move.climb or move.twist:
            rotation = Euler((radians(move.climb), radians(move.twist), radians(move.turn)))
            channels["rotation_quaternion"] = tuple(rotation.to_quaternion())
        if move.slide or move.lift:
            channels["location"] = (0, move.slide, move.lift)
        for channel, values in channels.items():
            for index, value in enumerate(values):
                path = f'pose.bones["{bone}"].{channel}'
                curve = action.fcurves.new(path, index=index, action_group=bone)
                curve.keyframe_points.insert(1, value).interpolation = "LINEAR"
    track = armature.animation_data.nla_tracks.new()
    track.name = name
    track.strips.new(name, 1, action)
    track.mute = True


def stage(name: str, build: Callable[[Form], Piece], shape_keys: Sequence[str] = ()) -> None:
    """Replace the scene with a piece: the objects `name`, "TrueCollider" and "Armature".

    `build` gets the value of each shape key. It is called with all at 0, then with each in turn
    at 1, and must make the same faces every time.
    """
    bpy.ops.wm.read_factory_settings(use_empty=True)
    rest = dict.fromkeys(shape_keys, 0.0)
    piece = build(rest)
    shapes = {key: build({**rest, key: 1.0}) for key in shape_keys}
    painted = piece.mesh.split_by_paint()
    visible = _mesh_object(name, painted, {k: s.mesh.split_by_paint() for k, s in shapes.items()})
    _paint(visible.data, painted)
    meshes = [(visible, painted)]
    if piece.collider.triangles:
        colliders = {k: s.collider for k, s in shapes.items()}
        meshes.append((_mesh_object("TrueCollider", piece.collider, colliders), piece.collider))
    if piece.bones:
        armature = _armature([*piece.bones, *piece.sockets])
        for thing, mesh in meshes:
            _skin(thing, mesh, armature)
        for dial_name, dial in piece.dials.items():
            _action(armature, dial_name, dial)
    else:
        for socket in piece.sockets:
            _object(socket.name, None).matrix_world = socket.matrix


def export(path: Path, build: Callable[[Form], Piece], shape_keys: Sequence[str] = ()) -> None:
    """Stage a piece and write it to `path`."""
    stage(path.stem, build, shape_keys)
    # A glTF mesh without normals is flat-shaded in every pose, and its faces can share vertices.
    bpy.ops.export_scene.gltf(filepath=str(path), export_normals=False, export_force_sampling=False)
