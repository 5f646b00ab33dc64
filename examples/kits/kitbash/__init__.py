"""Helpers for scripts that make rigged kits in Blender.

mesh    painted, weighted triangles, and anchors to place things by
solids  closed shapes for decoration
rig     chains of bones, their sockets and their dials
shells  the inward-facing skins of corridors, rooms and caps
export  from a piece to Blender objects and a .glb file

Coordinates are Blender's: metres, +Z up. Angles are in degrees.
"""
