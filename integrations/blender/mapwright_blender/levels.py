"""Operators that generate a level into the scene and edit it there."""

import json
import os
from pathlib import Path
from typing import Any

import bpy

from . import lattice, mirror, objects
from .command import Action, Problem

FLAGS_A_CALL = 400  # within the shortest limit that a system has on a command line


class Request(bpy.types.PropertyGroup):
    recipe: bpy.props.StringProperty(name="Recipe", description="A .yaml or .json file", subtype="FILE_PATH")
    seed: bpy.props.IntProperty(name="Seed", default=1, min=0)
    settings: bpy.props.StringProperty(name="Set", description="Overrides, such as: count=50; max_slope=20")
    colliders: bpy.props.BoolProperty(name="Colliders", description="Bring in the collision meshes too")
    level: bpy.props.PointerProperty(name="Level", type=bpy.types.Collection)


class Member(bpy.types.PropertyGroup):
    thing: bpy.props.PointerProperty(type=bpy.types.Object)


class Level(bpy.types.PropertyGroup):
    """Of a collection. The saved level is in the .blend, so that Undo takes it back with the objects."""

    recipe: bpy.props.StringProperty(subtype="FILE_PATH")
    found_at: bpy.props.StringProperty(description="Where the recipe last was, in full")
    saved: bpy.props.StringProperty(description="With the paths of its assets relative to the recipe")
    colliders: bpy.props.BoolProperty()
    lattice: bpy.props.PointerProperty(type=bpy.types.Object)
    members: bpy.props.CollectionProperty(type=Member)


def moved(saved: Any, old: Path, new: Path) -> Any:
    """The saved level as it would be in another folder."""

    def path_from_new(path: str) -> str:
        try:
            return Path(os.path.relpath(old / path, new)).as_posix()
        except ValueError:  # on another drive
            return Path(os.path.abspath(old / path)).as_posix()

    paths = {asset["path"]: path_from_new(asset["path"]) for asset in saved["plan"].get("assets", [])}

    def visit(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: visit(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [visit(inner) for inner in value]
        return paths.get(value, value) if isinstance(value, str) else value

    return visit(saved)


def recipe_of(level: Any) -> Path:
    """Save As does not mend an add-on's relative paths. If the recipe itself has moved, the panel can name it."""
    named, shown = (Path(bpy.path.abspath(path)) for path in (level.recipe, bpy.context.scene.mapwright.recipe))
    places = [named, Path(level.found_at), *([shown] if shown.name == named.name else [])]
    return next((path for path in places if path.is_file()), named).absolute()


def folder_of(level: Any) -> Path:
    return recipe_of(level).parent.resolve()


def lattice_of(level: Any) -> Any:
    """One that the artist has deleted lives on while the level points to it."""
    if level.lattice and not level.lattice.users_collection:
        bpy.data.objects.remove(level.lattice)
    return level.lattice


def outputs(scratch: Path, colliders: bool) -> list[str | Path]:
    return ["-o", scratch / "level.json", "-o", scratch / "level.glb", *([] if colliders else ["--no-colliders"])]


def current(context: Any) -> Any:
    """The level of the active object, or else that in the panel."""
    around = context.object.users_collection if context.object else ()
    for collection in [*around, context.scene.mapwright.level]:
        if collection and collection.mapwright.saved:
            return collection
    raise Problem("Generate a level first")


def unpack(collection: Any, scratch: Path) -> Path:
    level, path = collection.mapwright, scratch / "level.json"
    path.write_text(json.dumps(moved(json.loads(level.saved), folder_of(level), scratch)), encoding="utf-8")
    return path


def points_of(collection: Any) -> lattice.Points:
    return list(json.loads(collection.mapwright.saved)["plan"]["lattice"])


def show(action: Action, collection: Any, scratch: Path) -> None:
    level, saved = collection.mapwright, json.loads((scratch / "level.json").read_text(encoding="utf-8"))
    built = mirror.update(collection, scratch / "level.glb")
    level.saved = json.dumps(moved(saved, scratch, folder_of(level)))
    level.found_at = str(recipe_of(level))
    if saved["generator"] == "terrain" and not saved["plan"]["options"].get("unbounded"):
        level.lattice = lattice.show(collection, lattice_of(level), saved["plan"]["lattice"])
    elif level.lattice:
        bpy.data.objects.remove(level.lattice)
    action.report({"INFO"}, f"Built {built} of the things in {collection.name}")


def edit(action: Action, collection: Any, flags: list[str], scratch: Path, *common: str) -> None:
    """Points that the artist has moved go first, so that no other edit undoes them."""
    level, saved = collection.mapwright, unpack(collection, scratch)
    moves = lattice.moves(level.lattice, points_of(collection)) if lattice_of(level) else []
    calls = [part[i : i + FLAGS_A_CALL] for part in (moves, flags) for i in range(0, len(part), FLAGS_A_CALL)]
    for part in calls[:-1]:
        action.run("edit", saved, *part, *common, "-o", saved)
    last: list[str | Path] = ["edit", saved, *calls[-1], *common] if calls else ["export", saved]
    action.run(*last, *outputs(scratch, level.colliders))
    show(action, collection, scratch)


class Generate(Action, bpy.types.Operator):
    """Generate the recipe's level into a collection. It replaces the level in the panel; clear that to keep it"""

    bl_idname, bl_label = "mapwright.generate", "Generate"

    def perform(self, context: Any, scratch: Path) -> None:
        request = context.scene.mapwright
        if not request.recipe:
            raise Problem("Choose a recipe first")
        settings = [f"--set={setting.strip()}" for setting in request.settings.split(";") if setting.strip()]
        recipe = Path(bpy.path.abspath(request.recipe)).absolute()
        if request.level and request.level.mapwright.recipe == request.recipe:
            recipe = recipe_of(request.level.mapwright)
        self.run("generate", recipe, f"--seed={request.seed}", *settings, *outputs(scratch, request.colliders))
        with objects.in_object_mode():
            if not request.level:
                request.level = bpy.data.collections.new(recipe.stem)
            if request.level not in context.scene.collection.children_recursive:
                context.scene.collection.children.link(request.level)
            request.level.mapwright.recipe, request.level.mapwright.colliders = request.recipe, request.colliders
            show(self, request.level, scratch)


class Update(Action, bpy.types.Operator):
    """Take over the lattice points that have moved, and rebuild the ground and the things that they bear on"""

    bl_idname, bl_label = "mapwright.update", "Update"

    def perform(self, context: Any, scratch: Path) -> None:
        collection = current(context)
        with objects.in_object_mode():
            edit(self, collection, [], scratch)


class EditSelected(Action, bpy.types.Operator):
    """Reroll, pin or unpin the selected things of the level, or the selected points of its lattice"""

    bl_idname, bl_label = "mapwright.edit_selected", "Edit Selected"

    verb: bpy.props.EnumProperty(
        name="Edit", items=[(verb, verb.title(), "") for verb in ("reroll", "pin", "unpin")]
    )
    seed: bpy.props.IntProperty(name="Seed", description="Which result of a reroll", default=1, min=0)

    def perform(self, context: Any, scratch: Path) -> None:
        collection = current(context)
        mesh = collection.mapwright.lattice
        things = map(mirror.root_of, set(context.selected_objects).intersection(mirror.members(collection)))
        ids = sorted({thing["id"] for thing in things if "id" in thing})
        is_of_points = mesh and context.edit_object == mesh
        with objects.in_object_mode():
            if is_of_points:
                points = points_of(collection)
                ids = [lattice.id_of(vertex.index, points) for vertex in mesh.data.vertices if vertex.select]
            if not ids:
                raise Problem("Select some things of the level, or points of its lattice")
            edit(self, collection, [f"--{self.verb}={id}" for id in ids], scratch, f"--seed={self.seed}")


class SaveLevel(Action, bpy.types.Operator):
    """Write the level as Mapwright does. The extension picks the format: .json, .glb, .r16 and so on"""

    bl_idname, bl_label, bl_options = "mapwright.save_level", "Save Level", {"REGISTER"}

    filepath: bpy.props.StringProperty(subtype="FILE_PATH", default="level.json")
    check_existing: bpy.props.BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def perform(self, context: Any, scratch: Path) -> None:
        collection, path = current(context), Path(bpy.path.abspath(self.filepath)).absolute()
        if path.resolve() == recipe_of(collection.mapwright).resolve():
            raise Problem(f"{path} is the recipe, which would be lost. Choose another name")
        self.run("export", unpack(collection, scratch), "-o", path)


CLASSES = [Request, Member, Level, Generate, Update, EditSelected, SaveLevel]
