"""A terrain's lattice as a mesh that the artist edits."""

from typing import Any

import bpy

from .command import Problem

Points = list[list[float]]


def columns_of(points: Points) -> int:
    """A point keeps to its column, so x falls only where a row begins."""
    return next(i for i in range(1, len(points)) if points[i][0] < points[i - 1][0] - 0.01)


def id_of(index: int, points: Points) -> str:
    row, column = divmod(index, columns_of(points))
    return f"p{column}_{row}"


def show(collection: Any, thing: Any, points: Points) -> Any:
    """Makes the object if there is none. Blender's -Y is the level's +Z."""
    places = [(x, -z, y) for x, y, z in points]
    if thing and len(thing.data.vertices) == len(places):
        for vertex, place in zip(thing.data.vertices, places, strict=True):
            vertex.co = place
        thing.data.update()
        return thing
    columns, mesh = columns_of(points), bpy.data.meshes.new("Lattice")
    corners = [i for i in range(len(points) - columns) if (i + 1) % columns]
    mesh.from_pydata(places, [], [(i, i + columns, i + columns + 1, i + 1) for i in corners])
    if not thing:
        thing = bpy.data.objects.new("Lattice", mesh)
        thing.display_type, thing.show_in_front, thing.hide_render = "WIRE", True, True
        thing.lock_location = thing.lock_rotation = thing.lock_scale = (True, True, True)
        collection.objects.link(thing)
    thing.data = mesh
    return thing


def moves(thing: Any, points: Points) -> list[str]:
    """The flags of `mapwright edit` for each vertex that is no longer at its point."""
    if len(thing.data.vertices) != len(points):
        raise Problem(
            "Vertices were added to the lattice or deleted from it. Undo that: its points can only be moved"
        )
    flags = []
    for index, (vertex, point) in enumerate(zip(thing.data.vertices, points, strict=True)):
        place = vertex.co.x, vertex.co.z, -vertex.co.y
        # Blender holds seven digits.
        now = [
            old if abs(new - old) <= 5e-4 + 2e-7 * abs(old) else new for new, old in zip(place, point, strict=True)
        ]
        if now != point:
            flags.append(f"--move={id_of(index, points)}={now[0]:.3f},{now[1]:.3f},{now[2]:.3f}")
    return flags
