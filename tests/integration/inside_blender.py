"""Runs inside Blender: imports each file named after `--` and describes the result in FILE.blender.json."""

import json
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that NumPy 1.24 removed.
numpy.bool = bool


def world_bounds(thing: Any) -> list[list[float]]:
    """The low and the high corner, in glTF's axes."""
    points = numpy.empty(3 * len(thing.data.vertices))
    thing.data.vertices.foreach_get("co", points)
    matrix = numpy.array(thing.matrix_world)
    world = (points.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])[:, [0, 2, 1]] * [1, 1, -1]
    return [world.min(axis=0).tolist(), world.max(axis=0).tolist()]


def describe(thing: Any) -> dict[str, Any]:
    facts = {key: thing.get(key) for key in ("id", "kind", "piece")}
    facts["parent"] = thing.parent and thing.parent.name
    facts["bones"] = [bone["name"] for bone in thing.get("bones", [])]
    if thing.type == "MESH" and thing.data.vertices:
        facts["faces"] = len(thing.data.polygons)
        facts["bounds"] = world_bounds(thing)
        facts["uv_sets"] = len(thing.data.uv_layers)
        facts["materials"] = [material.name for material in thing.data.materials if material]
    return facts


def import_file(path: str) -> dict[str, Any]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    (bpy.ops.wm.obj_import if path.endswith(".obj") else bpy.ops.import_scene.gltf)(filepath=path)
    bpy.context.view_layer.update()
    return {
        "objects": {thing.name: describe(thing) for thing in bpy.data.objects},
        "image_sizes": [list(image.size) for image in bpy.data.images],
    }


for name in sys.argv[sys.argv.index("--") + 1 :]:
    Path(f"{name}.blender.json").write_text(json.dumps(import_file(name)))
