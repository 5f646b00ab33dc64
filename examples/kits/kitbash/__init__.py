"""Helpers for scripts that make rigged kits in Blender.

mesh    painted, weighted triangles, and anchors to place things by
solids  closed shapes for decoration
plants  trees, bushes and flowers
rig     chains of bones, their sockets and their dials
shells  the skins of corridors, rooms, caps and decks, open at their rims
export  from a piece to Blender objects and a .glb file

Coordinates are Blender's: metres, +Z up. Angles are in degrees.
"""
