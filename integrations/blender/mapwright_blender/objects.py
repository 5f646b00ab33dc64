"""Selections, modes, and the way into and out of glTF."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Matrix

from .command import Problem


def select(things: Iterable[Any], active: Any = None) -> None:
    wanted = set(things)
    for thing in bpy.context.view_layer.objects:
        if thing is not None:
            thing.select_set(thing in wanted)
    bpy.context.view_layer.objects.active = active


def set_mode(mode: str) -> None:
    if bpy.context.object and bpy.context.object.mode != mode:
        bpy.ops.object.mode_set(mode=mode)


@contextlib.contextmanager
def in_object_mode() -> Iterator[None]:
    """Afterwards the selection and the mode are as they were, as far as those objects still exist."""
    active = bpy.context.object
    name, mode = (active.name, active.mode) if active else ("", "OBJECT")
    names = [thing.name for thing in bpy.context.selected_objects]
    set_mode("OBJECT")
    try:
        yield
    finally:
        set_mode("OBJECT")
        bpy.context.view_layer.update()
        present = bpy.context.view_layer.objects
        select([present[name] for name in names if name in present], present.get(name))
        if name in present and present[name].visible_get():
            set_mode(mode)


def armature_of(thing: Any) -> Any:
    return thing if thing is None or thing.type == "ARMATURE" else thing.find_armature()


def is_collider(thing: Any) -> bool:
    return bool(thing.name.lower().partition(".")[0] == "truecollider")


def piece_of(context: Any) -> list[Any]:
    """The selected objects, with their parents, their armatures and all the children of those."""
    roots = set()
    for thing in [*context.selected_objects, *filter(None, map(armature_of, context.selected_objects))]:
        while thing.parent:
            thing = thing.parent
        roots.add(thing)
    found = {thing for root in roots for thing in [root, *root.children_recursive]}
    things = [thing for thing in context.view_layer.objects if thing in found]
    if not any(thing.type == "MESH" for thing in things):
        raise Problem("Select the piece's mesh or its armature first")
    return things


def call(operator: Any, **options: object) -> None:
    """Blender's releases differ in which options its glTF operators have."""
    try:
        known = operator.get_rna_type().properties.keys()
    except KeyError:
        raise Problem('Turn on the add-on "glTF 2.0 format" in Preferences') from None
    try:
        operator(**{name: value for name, value in options.items() if name in known})
    except RuntimeError as error:
        reasons = [line for line in str(error).splitlines() if re.match(r"\w*(Error|Exception): ", line)]
        raise Problem(f"Blender's glTF add-on failed: {reasons[-1] if reasons else error}") from error


def import_gltf(path: Path, collection: Any) -> list[Any]:
    before = set(bpy.data.objects)
    # Blender 3.4's importer uses a name that NumPy 1.24 lacks, and Debian 12 ships the two together.
    vars(numpy).setdefault("bool", bool)
    # Any other heuristic turns the bones, and with them the sockets.
    call(
        bpy.ops.import_scene.gltf,
        filepath=str(path),
        bone_heuristic="BLENDER",
        disable_bone_shape=True,
        loglevel=40,
    )
    things = [thing for thing in bpy.data.objects if thing not in before]
    for thing in things:
        for other in thing.users_collection:
            other.objects.unlink(thing)
        collection.objects.link(thing)
    return things


def rest(armature: Any) -> None:
    for bone in armature.pose.bones:
        bone.matrix_basis = Matrix.Identity(4)


@contextlib.contextmanager
def at_rest(things: list[Any]) -> Iterator[None]:
    """Shown and selectable, with no pose and no shape key raised."""
    poses = [(bone, bone.matrix_basis.copy()) for thing in things if thing.pose for bone in thing.pose.bones]
    shaped = [thing.data.shape_keys for thing in things if thing.type == "MESH" and thing.data.shape_keys]
    sliders = [(key, key.value) for keys in shaped for key in keys.key_blocks]
    hidden = [(thing, thing.hide_viewport, thing.hide_select, thing.hide_get()) for thing in things]
    for thing in things:
        thing.hide_viewport = thing.hide_select = False
        thing.hide_set(False)
        if thing.pose:
            rest(thing)
    for key, _ in sliders:
        key.value = 0
    try:
        yield
    finally:
        for bone, matrix in poses:
            bone.matrix_basis = matrix
        for key, value in sliders:
            key.value = value
        for thing, is_disabled, is_locked, is_hidden in hidden:
            thing.hide_viewport, thing.hide_select = is_disabled, is_locked
            thing.hide_set(is_hidden)


def modified_among(things: list[Any]) -> list[Any]:
    """The meshes that have modifiers to apply."""
    meshes = [thing for thing in things if thing.type == "MESH"]
    modified = [m for m in meshes if any(one.type != "ARMATURE" and one.show_viewport for one in m.modifiers)]
    for mesh in modified:
        if mesh.data.shape_keys:
            raise Problem(
                f'"{mesh.name}" has shape keys and modifiers, and glTF cannot keep both. Apply the modifiers'
            )
    return modified


def export_gltf(things: list[Any], path: Path) -> None:
    modified = modified_among(things)
    with in_object_mode(), at_rest(things):
        select(things, things[0])
        call(
            bpy.ops.export_scene.gltf,
            filepath=str(path),
            export_format="GLB",
            use_selection=True,
            use_active_scene=True,
            export_apply=bool(modified),
            export_yup=True,
            export_def_bones=False,
            export_skins=True,
            export_morph=True,
            export_animations=True,
            export_nla_strips=True,
            export_anim_single_armature=False,
            export_draco_mesh_compression_enable=False,
        )
