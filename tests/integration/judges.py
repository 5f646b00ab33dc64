"""Runs the command, and the outside programs that judge what it writes.

MAPWRIGHT_BUILD names the build folder, if it is not build/.
"""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SHARED = ROOT.parent / "shared"
BUILD = Path(os.environ.get("MAPWRIGHT_BUILD", ROOT / "build"))

VALIDATOR_ERROR, VALIDATOR_WARNING = 0, 1


def run(*command):
    """The program's output. It must succeed."""
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=600)
    if result.returncode != 0:
        raise AssertionError(f"{command[:3]} gave {result.returncode}:\n{result.stdout[-2000:]}{result.stderr}")
    return result.stdout


def mapwright(*arguments, outputs=()):
    return run(BUILD / "mapwright", *arguments, *(word for path in outputs for word in ("-o", path)))


def validator_findings(paths, severity=VALIDATOR_ERROR):
    """A line for each finding of gltf-validator that is at least that severe."""
    findings = json.loads(run("node", HERE / "validate.js", *paths))
    return [
        f"{Path(path).name}: {finding['code']} at {finding.get('pointer')}: {finding['message']}"
        for path in paths
        for finding in findings[str(path)]
        if finding["severity"] <= severity
    ]


def blender_imports(paths):
    """What Blender makes of each file: see inside_blender.py."""
    options = ["--background", "--factory-startup", "--python-exit-code", "1"]
    run("blender", *options, "--python", HERE / "inside_blender.py", "--", *paths)
    return [json.loads(Path(f"{path}.blender.json").read_text()) for path in paths]


def gltf_document(path):
    """The JSON of a .glb or a .gltf."""
    data = path.read_bytes()
    if data.startswith(b"glTF"):
        (size,) = struct.unpack_from("<I", data, 12)
        data = data[20 : 20 + size]
    return json.loads(data)


def accessor_rows(document, buffer, index):
    """The values of an accessor in a file of ours, where none is sparse or interleaved."""
    accessor = document["accessors"][index]
    width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[accessor["type"]]
    component = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
    offset = document["bufferViews"][accessor["bufferView"]]["byteOffset"] + accessor["byteOffset"]
    return numpy.frombuffer(buffer, component, accessor["count"] * width, offset).reshape(-1, width)


class FolderTestCase(unittest.TestCase):
    """Its tests share `folder`, which is removed after them."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="mapwright-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)

    def assert_same_bounds(self, bounds, expected, tolerance=1e-3):
        for value, wanted in zip(sum(bounds, []), sum(expected, []), strict=True):
            self.assertAlmostEqual(value, wanted, delta=tolerance, msg=f"{bounds} is not {expected}")
