"""Runs inside Blender: `-- ROUNDS RESULT` turns a 17 x 17 lattice into 1025 x 1025 displaced vertices each round.

Only the evaluation of the Subdivision, Smooth and Displace modifiers is timed: not Blender's start, the making of
the lattice or the writing of any file.
"""

import json
import random
import sys
import time
from pathlib import Path
from typing import Any

import bpy

POINTS, LEVELS, OCTAVES = 17, 6, 6


def make_lattice() -> Any:
    corners = [j * POINTS + i for j in range(POINTS - 1) for i in range(POINTS - 1)]
    mesh = bpy.data.meshes.new("lattice")
    mesh.from_pydata(
        [(64 * i, 64 * j, random.uniform(0, 160)) for j in range(POINTS) for i in range(POINTS)],
        [],
        [(at, at + 1, at + POINTS + 1, at + POINTS) for at in corners],
    )
    lattice = bpy.data.objects.new("lattice", mesh)
    bpy.context.scene.collection.objects.link(lattice)
    return lattice


def time_modifiers() -> float:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    lattice = make_lattice()
    bpy.context.evaluated_depsgraph_get()
    clouds = bpy.data.textures.new("clouds", "CLOUDS")
    clouds.noise_basis, clouds.noise_scale, clouds.noise_depth = "IMPROVED_PERLIN", 128, OCTAVES - 1
    lattice.modifiers.new("subdivide", "SUBSURF").levels = LEVELS
    lattice.modifiers.new("smooth", "SMOOTH")
    displace = lattice.modifiers.new("displace", "DISPLACE")
    displace.texture, displace.direction, displace.strength = clouds, "Z", 16
    start = time.process_time()
    evaluated = lattice.evaluated_get(bpy.context.evaluated_depsgraph_get())
    seconds = time.process_time() - start
    if len(evaluated.data.vertices) != ((POINTS - 1) * 2**LEVELS + 1) ** 2:
        raise RuntimeError("the modifiers were not applied")
    return seconds


def main(rounds: str, result: str) -> None:
    random.seed(1)
    Path(result).write_text(json.dumps([time_modifiers() for _ in range(int(rounds))]))


main(*sys.argv[sys.argv.index("--") + 1 :])
