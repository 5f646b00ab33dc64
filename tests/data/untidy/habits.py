"""What artists do to a tidy scene. None of it changes how a piece looks in its rest pose."""

from collections.abc import Sequence
from math import exp
from pathlib import Path

import bpy
from kitbash.rig import Chain
from mathutils import Matrix

Keys = Sequence[tuple[int, Sequence[float]]]


def leave_unapplied(thing: bpy.types.Object, transform: Matrix) -> None:
    """Give an object a transform, and its data and its children's data the inverse."""
    for part in [thing, *thing.children]:
        if part.type == "ARMATURE":
            part.data.transform(transform.inverted())
        else:
            part.data.transform(transform.inverted(), shape_keys=True)
            if transform.is_negative:
                part.data.flip_normals()
    thing.matrix_world = transform


def move_scene(transform: Matrix) -> None:
    bpy.context.view_layer.update()
    for thing in bpy.data.objects:
        if not thing.parent:
            thing.matrix_world = transform @ thing.matrix_world


def blur_weights(thing: bpy.types.Object, chain: Chain, leak: float) -> None:
    """Weight inner vertices to every bone, and give the share `leak` of each rim to an inner one."""
    groups = [thing.vertex_groups[chain.bone_name(index)] for index in range(chain.count)]
    for vertex in thing.data.vertices:
        place = vertex.co.y / chain.length * chain.count
        weights = [exp(-1.6 * abs(index + 0.5 - place)) for index in range(chain.count)]
        rim = [1 - leak, leak, *[0.0] * (chain.count - 2)]
        if place < 0.01:
            weights = rim
        elif place > chain.count - 0.01:
            weights = rim[::-1]
        for group, weight in zip(groups, weights, strict=True):
            group.add([vertex.index], weight / sum(weights), "REPLACE")


def animate(name: str, bones: Sequence[str], channel: str, keys: Keys, interpolation: str) -> None:
    """Stash an action that gives each bone the same (frame, value) keys."""
    action = bpy.data.actions.new(name)
    action.id_root = "OBJECT"
    for bone in bones:
        for index in range(len(keys[0][1])):
            path = f'pose.bones["{bone}"].{channel}'
            curve = action.fcurves.new(path, index=index, action_group=bone)
            for frame, value in keys:
                curve.keyframe_points.insert(frame, value[index]).interpolation = interpolation
    track = bpy.data.objects["Armature"].animation_data.nla_tracks.new()
    track.name = name
    track.strips.new(name, keys[0][0], action)
    track.mute = True


def _image(name: str, even: Sequence[float], odd: Sequence[float]) -> bpy.types.Image:
    image = bpy.data.images.new(name, 16, 16)
    texels = [odd if (x // 8 + y // 8) % 2 else even for y in range(16) for x in range(16)]
    image.pixels = [value for texel in texels for value in (*texel, 1)]
    image.pack()
    return image


def _unwrap(data: bpy.types.Mesh) -> None:
    for name, scale in (("UVMap", 0.5), ("Lightmap", 0.1)):
        layer = data.uv_layers.new(name=name)
        for polygon in data.polygons:
            polygon.use_smooth = True
            axes = sorted(sorted(range(3), key=lambda axis: abs(polygon.normal[axis]))[:2])
            for corner, vertex in zip(polygon.loop_indices, polygon.vertices, strict=True):
                layer.data[corner].uv = [data.vertices[vertex].co[axis] * scale for axis in axes]


def texture(thing: bpy.types.Object) -> None:
    """Add colour and normal maps on one UV set and an emission map on a second."""
    _unwrap(thing.data)
    tree = thing.data.materials[0].node_tree
    inputs = tree.nodes["Principled BSDF"].inputs
    bump = tree.nodes.new("ShaderNodeNormalMap")
    tree.links.new(bump.outputs["Normal"], inputs["Normal"])
    maps = (
        (_image("grès tiles", (1, 1, 1), (0.6, 0.6, 0.7)), "UVMap", inputs["Base Color"]),
        (_image("tile bumps", (0.5, 0.5, 1), (0.6, 0.5, 0.99)), "UVMap", bump.inputs["Color"]),
        (_image("baked light", (0, 0, 0), (0.2, 0.1, 0)), "Lightmap", inputs["Emission"]),
    )
    for image, uv_set, target in maps:
        coordinates = tree.nodes.new("ShaderNodeUVMap")
        coordinates.uv_map = uv_set
        sampler = tree.nodes.new("ShaderNodeTexImage")
        sampler.image = image
        tree.links.new(coordinates.outputs["UV"], sampler.inputs["Vector"])
        tree.links.new(sampler.outputs["Color"], target)


def write(path: Path, container: str = "GLB", *, sampled: bool = False) -> None:
    bpy.context.view_layer.update()
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_format=container,
        export_tangents=True,
        export_all_influences=True,
        export_force_sampling=sampled,
    )
