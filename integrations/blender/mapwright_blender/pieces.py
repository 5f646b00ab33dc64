"""Operators that finish a piece: its collider, its check and its file."""

import os
import shutil
from pathlib import Path
from typing import Any

import bmesh
import bpy
from bpy_extras.io_utils import ExportHelper

from . import objects
from .command import Action, Problem


class Finding(bpy.types.PropertyGroup):
    severity: bpy.props.StringProperty()
    message: bpy.props.StringProperty()


def simplify(collider: Any, detail: float) -> None:
    """In Edit Mode, which keeps weights and shape keys. The rims stay as they are, so that colliders still meet."""
    objects.set_mode("EDIT")
    bpy.ops.mesh.reveal()
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.remove_doubles()
    mesh = bmesh.from_edit_mesh(collider.data)
    mesh.select_mode = {"VERT"}
    for vertex in mesh.verts:
        vertex.select = not vertex.is_boundary
    mesh.select_flush_mode()
    bpy.ops.mesh.decimate(ratio=detail)


def apply_modifiers(thing: Any) -> None:
    """All but the armature. Joining would drop them, or apply those of one mesh to all."""
    bends = [one for one in thing.modifiers if one.type == "ARMATURE" and one.show_viewport]
    for bend in bends:
        bend.show_viewport = False
    graph, plain = bpy.context.evaluated_depsgraph_get(), thing.data
    thing.data = bpy.data.meshes.new_from_object(
        thing.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph
    )
    bpy.data.meshes.remove(plain)
    for applied in [one for one in thing.modifiers if one.type != "ARMATURE"]:
        thing.modifiers.remove(applied)
    for bend in bends:
        bend.show_viewport = True


class MakeCollider(Action, bpy.types.Operator):
    """Join copies of the selected meshes into the piece's collider, which is never drawn"""

    bl_idname, bl_label = "mapwright.make_collider", "Make Collider"

    detail: bpy.props.FloatProperty(
        name="Detail", description="The share of faces to keep", default=1, min=0.01, max=1
    )

    def perform(self, context: Any, scratch: Path) -> None:
        if any(map(objects.is_collider, objects.piece_of(context))):
            raise Problem("The piece has a collider already. Delete that to make another")
        meshes = [thing for thing in context.selected_objects if thing.type == "MESH"]
        if not meshes:
            raise Problem("Select the meshes that the player can touch")
        # Joining keeps the armature and the parent of the first.
        meshes.sort(key=lambda mesh: not mesh.find_armature())
        modified = objects.modified_among(meshes)
        with objects.in_object_mode():
            copies = [mesh.copy() for mesh in meshes]
            for copy, mesh in zip(copies, meshes, strict=True):
                copy.data = mesh.data.copy()
                mesh.users_collection[0].objects.link(copy)
                if mesh in modified:
                    apply_modifiers(copy)
            collider = copies[0]
            objects.select(copies, collider)
            if len(copies) > 1:
                bpy.ops.object.join()
            if not collider.parent:
                collider.parent, collider.matrix_world = meshes[0], meshes[0].matrix_world
            collider.name = collider.data.name = "TrueCollider"
            collider.data.materials.clear()
            collider.display_type, collider.hide_render = "WIRE", True
            if self.detail < 1:
                simplify(collider, self.detail)


def check(action: Action, context: Any, model: Path) -> None:
    objects.export_gltf(objects.piece_of(context), model)
    result, shown = action.run("check", model), context.window_manager.mapwright_findings
    shown.clear()
    for finding in sorted(result["findings"], key=lambda found: (found["severity"] == "note", found["severity"])):
        added = shown.add()
        added.severity, added.message = finding["severity"], finding["message"].replace(f"{model}: ", "")
        if added.severity != "note":
            action.report({"WARNING"}, added.message)
    if result["ok"]:
        action.report({"INFO"}, "The piece has no fault")


class CheckPiece(Action, bpy.types.Operator):
    """List the selected piece's sockets and dials, and each fault with its fix"""

    bl_idname, bl_label, bl_options = "mapwright.check_piece", "Check", {"REGISTER"}

    def perform(self, context: Any, scratch: Path) -> None:
        check(self, context, scratch / "piece.glb")


class ExportPiece(Action, bpy.types.Operator, ExportHelper):
    """Check the selected piece, and write it with the settings that keep its sockets and dials"""

    bl_idname, bl_label, bl_options = "mapwright.export_piece", "Export Piece", {"REGISTER"}
    filename_ext = ".glb"

    filter_glob: bpy.props.StringProperty(default="*.glb", options={"HIDDEN"})

    def perform(self, context: Any, scratch: Path) -> None:
        path = Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), ".glb"))
        check(self, context, scratch / path.name)
        # Whole or not at all, as the workbench may be watching the file.
        draft = path.with_name(f".{scratch.name}.tmp")
        try:
            shutil.copyfile(scratch / path.name, draft)
            os.replace(draft, path)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise Problem(f"{path} cannot be written: {error.strerror}") from error


CLASSES = [Finding, MakeCollider, CheckPiece, ExportPiece]
