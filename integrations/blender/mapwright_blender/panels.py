"""The Mapwright tab of the 3D Viewport's sidebar."""

import textwrap
from typing import Any

import bpy

ICONS = {"fault": "CANCEL", "warning": "ERROR", "note": "DOT"}


class Tab:
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Mapwright"


class PiecePanel(Tab, bpy.types.Panel):
    bl_idname, bl_label = "MAPWRIGHT_PT_piece", "Piece"

    def draw(self, context: Any) -> None:
        column = self.layout.column(align=True)
        column.operator("mapwright.auto_rig", icon="ARMATURE_DATA")
        column.operator("mapwright.add_socket", icon="EMPTY_ARROWS")
        column.operator("mapwright.save_dial", icon="POSE_HLT")
        column.operator("mapwright.make_collider", icon="MESH_CUBE")
        row = self.layout.row(align=True)
        row.operator("mapwright.check_piece", icon="CHECKMARK")
        row.operator("mapwright.export_piece", icon="EXPORT")
        letters = max(20, int(context.region.width / (7.5 * context.preferences.system.ui_scale)) - 8)
        for finding in context.window_manager.mapwright_findings:
            lines = self.layout.column(align=True)
            for index, line in enumerate(textwrap.wrap(finding.message, letters)):
                lines.label(text=line, icon="BLANK1" if index else ICONS.get(finding.severity, "DOT"))


class LevelPanel(Tab, bpy.types.Panel):
    bl_idname, bl_label = "MAPWRIGHT_PT_level", "Level"

    def draw(self, context: Any) -> None:
        request = context.scene.mapwright
        for name in ("recipe", "seed", "settings", "colliders", "level"):
            self.layout.prop(request, name)
        self.layout.operator("mapwright.generate", icon="PLAY")
        column = self.layout.column(align=True)
        column.enabled = bool(request.level and request.level.mapwright.saved)
        column.operator("mapwright.update", icon="FILE_REFRESH")
        row = column.row(align=True)
        for verb in ("reroll", "pin", "unpin"):
            row.operator("mapwright.edit_selected", text=verb.title()).verb = verb
        column.operator("mapwright.save_level", icon="FILE_TICK")


CLASSES = [PiecePanel, LevelPanel]
