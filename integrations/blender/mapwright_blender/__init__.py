"""Mapwright in Blender: make kit pieces, and generate and edit levels. It runs the mapwright command."""

import bpy

from . import command, levels, panels, pieces, rigging

bl_info = {
    "name": "Mapwright",
    "description": "Make kit pieces, and generate and edit levels",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Mapwright",
    "category": "Object",
}

CLASSES = [*command.CLASSES, *rigging.CLASSES, *pieces.CLASSES, *levels.CLASSES, *panels.CLASSES]


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.mapwright = bpy.props.PointerProperty(type=levels.Request)
    bpy.types.Collection.mapwright = bpy.props.PointerProperty(type=levels.Level)
    bpy.types.WindowManager.mapwright_findings = bpy.props.CollectionProperty(type=pieces.Finding)


def unregister() -> None:
    del bpy.types.Scene.mapwright, bpy.types.Collection.mapwright, bpy.types.WindowManager.mapwright_findings
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
