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
        if thing.type == "MESH":
            thing.data = known.get(thing.data.get(SIGNATURE), thing.data)
        if thing.get("kind") in ("collider", "navmesh"):
            thing.display_type, thing.hide_render = "WIRE", True
    purge(imported)


def members(collection: Any) -> list[Any]:
    """The objects that were built for the level. Their properties cannot tell, as a duplicate has the same."""
    listed = collection.mapwright.members
    if not listed:  # of a file that was saved without the list
        return [thing for thing in collection.all_objects if SIGNATURE in thing or "mapwright_child" in thing]
    return [member.thing for member in listed if member.thing]


def root_of(thing: Any) -> Any:
    while thing.get("mapwright_child") and thing.parent:
        thing = thing.parent
    return thing


def remove(things: set[Any]) -> None:
    for thing in bpy.data.objects:
        if thing.parent in things and thing not in things:  # the artist's own stays where it is
            place, thing.parent = thing.matrix_world.copy(), None
            thing.matrix_world = place
    meshes = {thing.data for thing in things if thing.type == "MESH"}
    bpy.data.batch_remove(things)
    purge(meshes)


def update(collection: Any, path: Path) -> int:
    """Gives the number of things that were built."""
    level, ours = LevelFile(path), members(collection)
    # One that the artist has deleted lives on, in no collection, while the list points to it.
    linked = {thing for scene in bpy.data.scenes for thing in scene.objects}.union(collection.all_objects)
    roots = {thing for thing in ours if thing in linked and thing.get(SIGNATURE) in level.things}
    kept = [thing for thing in ours if thing in linked and root_of(thing) in roots]
    known = {thing.data.get(SIGNATURE): thing.data for thing in ours if thing.type == "MESH"}
    known.pop(None, None)
    present = {thing[SIGNATURE] for thing in roots}
    wanted, built = [signature for signature in level.things if signature not in present], []
    if wanted:
        level.write(wanted, path.with_name("changed.glb"))
        built = objects.import_gltf(path.with_name("changed.glb"), collection)
        adopt(built, known)

    collection.mapwright.members.clear()
    for thing in kept + built:
        collection.mapwright.members.add().thing = thing
    remove(set(ours).difference(kept))
    return len(wanted)
