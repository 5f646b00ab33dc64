"""Runs the mapwright command, and turns what goes wrong into a message for the artist."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy


class Problem(Exception):
    """Its message says what to do."""


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    program: bpy.props.StringProperty(
        name="Command",
        description="The mapwright program; leave it empty if that is on the PATH",
        subtype="FILE_PATH",
    )

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "program")


def run(*words: str | Path) -> tuple[dict[str, Any], list[str]]:
    """The command's result, and its warnings. A check that finds faults is a result too."""
    named = bpy.context.preferences.addons[__package__].preferences.program
    program = shutil.which(bpy.path.abspath(named) if named else "mapwright")
    if not program:
        raise Problem(
            f"{named or 'The mapwright command'} was not found. Name it in Preferences > Add-ons > Mapwright"
        )
    done = subprocess.run(
        [program, *map(str, words), "--json"], capture_output=True, encoding="utf-8", errors="replace"
    )
    try:
        result = json.loads(done.stdout)
    except ValueError:
        result = None
    if not isinstance(result, dict) or (done.returncode != 0 and "findings" not in result):
        raise Problem(done.stderr.strip() or f"{program} stopped with status {done.returncode}")
    return result, done.stderr.splitlines() if done.returncode == 0 else []


class Action:
    """Mixed into an operator, which then has a scratch folder and may raise a Problem."""

    bl_options = {"REGISTER", "UNDO"}
    report: Any

    def perform(self, context: Any, scratch: Path) -> None:
        raise NotImplementedError

    def run(self, *words: str | Path) -> dict[str, Any]:
        result, warnings = run(*words)
        for warning in warnings:
            self.report({"WARNING"}, warning)
        return result

    def execute(self, context: Any) -> set[str]:
        with tempfile.TemporaryDirectory(prefix="mapwright-") as folder:
            scratch = Path(folder).resolve()
            try:
                self.perform(context, scratch)
            except (Problem, OSError) as problem:
                self.report({"ERROR"}, str(problem).replace(f"{scratch}{os.sep}", ""))
                return {"CANCELLED"}
        return {"FINISHED"}


CLASSES = [Preferences]
