"""Keeps a collection's objects equal to a level's things, and touches none that is equal already."""

from pathlib import Path
from typing import Any

import bpy

from . import objects
from .glb import SIGNATURE, LevelFile


def purge(meshes: set[Any]) -> None:
    """Those of the meshes that nothing uses, and their materials and images."""
    unused = {mesh for mesh in meshes if mesh.users == 0}
    materials = {material for mesh in unused for material in mesh.materials if material}
    bpy.data.batch_remove(unused)
    materials = {material for material in materials if material.users == 0}
    nodes = [node for material in materials if material.node_tree for node in material.node_tree.nodes]
    images = {node.image for node in nodes if node.type == "TEX_IMAGE" and node.image}
    bpy.data.batch_remove(materials)
    bpy.data.batch_remove({image for image in images if image.users == 0})


def adopt(things: list[Any], known: dict[str, Any]) -> None:
    """New objects share the meshes that are there already."""
    imported = {thing.data for thing in things if thing.type == "MESH"}
    for thing in things:
        if thing.parent:
            thing["mapwright_child"] = True
        else:
            thing["mapwright_name"] = thing.name
        if thing.type == "MESH":
            thing.data = known.get(thing.data.get(SIGNATURE), thing.data)
        if thing.get("kind") in ("collider", "navmesh"):
            thing.display_type, thing.hide_render = "WIRE", True
    purge(imported)


def originals(collection: Any) -> list[Any]:
    """A duplicate has the properties of its original, but it is the artist's, and loses them here."""
    found: dict[str, Any] = {}
    marked = [thing for thing in collection.all_objects if SIGNATURE in thing]
    for thing in sorted(marked, key=lambda thing: (thing.name != thing.get("mapwright_name"), thing.name)):
        if found.setdefault(thing[SIGNATURE], thing) != thing:
            for name in SIGNATURE, "mapwright_name", "id":
                thing.pop(name, None)
    return list(found.values())


def update(collection: Any, path: Path) -> int:
    """Gives the number of things that were built."""
    level = LevelFile(path)
    present = originals(collection)
    known = {thing.data.get(SIGNATURE): thing.data for thing in collection.all_objects if thing.type == "MESH"}
    known.pop(None, None)
    kept = {thing[SIGNATURE] for thing in present}
    wanted = [signature for signature in level.things if signature not in kept]
    if wanted:
        level.write(wanted, path.with_name("changed.glb"))
        adopt(objects.import_gltf(path.with_name("changed.glb"), collection), known)

    stale = {thing for thing in present if thing[SIGNATURE] not in level.things}
    for thing in list(collection.all_objects):
        root = thing
        while root.get("mapwright_child") and root.parent:
            root = root.parent
        if root in stale:
            stale.add(thing)
    for thing in bpy.data.objects:
        if thing.parent in stale and thing not in stale:  # the artist's own stays where it is
            place, thing.parent = thing.matrix_world.copy(), None
            thing.matrix_world = place
    meshes = {thing.data for thing in stale if thing.type == "MESH"}
    bpy.data.batch_remove(stale)
    purge(meshes)
    return len(wanted)
