"""Runs inside Blender: imports the piece named after `--`, describes it in FILE.json and exports it as FILE.glb."""

import json
import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that NumPy 1.24 removed.
numpy.bool = bool

path = sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=path)
facts = {
    "bones": [bone.name for armature in bpy.data.armatures for bone in armature.bones],
    "actions": [action.name for action in bpy.data.actions],
    "skinned": [thing.name for thing in bpy.data.objects if thing.find_armature()],
}
Path(f"{path}.json").write_text(json.dumps(facts))
bpy.ops.export_scene.gltf(filepath=f"{path}.glb")
