"""Runs inside Blender: `-- MODEL COUNT ROUNDS RESULT` poses and bakes the model COUNT times a round.

Only setting the bones, evaluating and copying the mesh are timed. The import and the blending of the poses come
before, and the collider is removed so that Blender does not skin it.
"""

import json
import random
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that NumPy 1.24 removed.
setattr(numpy, "bool", bool)  # noqa: B010

# For each bone: its location and its rotation.
Pose = list[tuple[Any, Any]]


def last_keys(armature: Any) -> list[Pose]:
    poses = []
    armature.animation_data.use_nla = False
    for action in bpy.data.actions:
        for bone in armature.pose.bones:
            bone.matrix_basis.identity()
        armature.animation_data.action = action
        bpy.context.scene.frame_set(round(action.frame_range[1]))
        poses.append([(bone.location.copy(), bone.rotation_quaternion.copy()) for bone in armature.pose.bones])
    armature.animation_data_clear()
    return poses


def random_blend(poses: list[Pose]) -> Pose:
    blend = [(location * 0, rotation @ rotation.inverted()) for location, rotation in poses[0]]
    for pose in poses:
        share = random.random()
        blend = [
            (moved + share * location, turned.slerp(turned @ rotation, share))
            for (moved, turned), (location, rotation) in zip(blend, pose, strict=True)
        ]
    return blend


def bake_all(armature: Any, model: Any, poses: list[Pose]) -> float:
    bones = list(armature.pose.bones)
    meshes = []
    start = time.process_time()
    for pose in poses:
        for bone, (location, rotation) in zip(bones, pose, strict=True):
            bone.location, bone.rotation_quaternion = location, rotation
        evaluated = model.evaluated_get(bpy.context.evaluated_depsgraph_get())
        meshes.append(bpy.data.meshes.new_from_object(evaluated))
    seconds = time.process_time() - start
    if len({sum(vertex.co.x for vertex in mesh.vertices) for mesh in meshes}) < len(poses) / 2:
        raise RuntimeError("the baked meshes are alike, so the poses were not applied")
    bpy.data.batch_remove(meshes)
    return seconds


def main(path: str, count: str, rounds: str, result: str) -> None:
    random.seed(1)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    bpy.data.objects.remove(bpy.data.objects["TrueCollider"])
    armature, model = bpy.data.objects["Armature"], bpy.data.objects[Path(path).stem]
    keys = last_keys(armature)
    poses = [random_blend(keys) for _ in range(int(count))]
    Path(result).write_text(json.dumps([bake_all(armature, model, poses) for _ in range(int(rounds))]))


main(*sys.argv[sys.argv.index("--") + 1 :])
