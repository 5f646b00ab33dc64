"""Tells which things of an exported level have changed, and writes a file of those alone."""

import hashlib
import json
import struct
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

SIGNATURE = "mapwright_signature"


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


class LevelFile:
    """A .glb of Mapwright's. `things` gives the node of each signature, which covers all that can be seen of it."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.document: dict[str, Any] = json.loads(data[20 : 20 + size])
        self._rest = memoryview(data)[20 + size :]
        self._signature = cache(self._signature_of)
        roots = self.document["scenes"][0].get("nodes", [])
        self.things: dict[str, int] = {self._signature("nodes", index): index for index in roots}

    def _signature_of(self, table: str, index: int) -> str:
        item = self.document[table][index]
        if table == "bufferViews":
            start = 8 + item.get("byteOffset", 0)
            return hashlib.sha256(self._rest[start : start + item["byteLength"]]).hexdigest()
        if table == "accessors":
            view = self.document["bufferViews"][item["bufferView"]]
            width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[item["type"]]
            size = item["count"] * width * {5120: 1, 5121: 1, 5122: 2, 5123: 2}.get(item["componentType"], 4)
            start = 8 + view.get("byteOffset", 0) + item.get("byteOffset", 0)
            return hashlib.sha256(self._rest[start : start + size]).hexdigest()
        return digest(self._resolved(item))

    def _resolved(self, value: Any, key: str = "") -> Any:
        """With each index replaced by the signature of what it names, since indices shift from file to file."""
        tables = {"children": "nodes", "mesh": "meshes", "material": "materials", "indices": "accessors"}
        tables |= {"index": "textures", "source": "images", "sampler": "samplers", "bufferView": "bufferViews"}
        if key == "extras":
            return (
                {name: inner for name, inner in value.items() if name != "lods"}
                if isinstance(value, dict)
                else value
            )
        if key == "attributes":
            return {name: self._signature("accessors", index) for name, index in value.items()}
        if isinstance(value, dict):
            return {name: self._resolved(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self._resolved(inner, key) for inner in value]
        return self._signature(tables[key], value) if key in tables else value

    def write(self, signatures: Iterable[str], path: Path) -> None:
        """Each thing and mesh has its signature among its extras, which Blender makes a custom property."""
        nodes: list[dict[str, Any]] = []

        def take(index: int, **extras: str) -> int:
            node = dict(self.document["nodes"][index])
            if "children" in node:
                node["children"] = [take(child) for child in node["children"]]
            nodes.append({**node, "extras": {**node.get("extras", {}), **extras}})
            return len(nodes) - 1

        roots = [take(self.things[signature], **{SIGNATURE: signature}) for signature in signatures]
        document = {**self.document, "nodes": nodes, "scenes": [{"nodes": roots}]}
        document["meshes"] = [
            {**mesh, "extras": {SIGNATURE: self._signature("meshes", index)}}
            for index, mesh in enumerate(self.document.get("meshes", []))
        ]
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        with path.open("wb") as file:
            file.write(struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(self._rest), len(text), b"JSON"))
            file.write(text)
            file.write(self._rest)
