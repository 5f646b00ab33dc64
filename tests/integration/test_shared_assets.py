"""Every model under ../shared/assets, passed through as a level of one piece."""

import json
import unittest
from concurrent.futures import ThreadPoolExecutor

from judges import SHARED, FolderTestCase, gltf_document, mapwright, validator_findings

ASSETS = SHARED / "assets"


def drawn_primitives(document):
    """Those of the default scene, each with its material, if it has one."""
    waiting = list(document["scenes"][document.get("scene", 0)]["nodes"])
    while waiting:
        node = document["nodes"][waiting.pop()]
        if node.get("extras", {}).get("kind") == "collider":
            continue
        waiting += node.get("children", [])
        for primitive in document["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            yield primitive, document["materials"][primitive["material"]] if "material" in primitive else {}


def without_indices(value):
    """Texture indices are the one thing that a material may change."""
    if not isinstance(value, dict):
        return value
    return {key: without_indices(member) for key, member in value.items() if key != "index"}


def looks(document):
    """Each material that is drawn, with the vertex data that it is drawn with."""
    return [
        (
            without_indices(material),
            {name for name in primitive["attributes"] if name.startswith(("TEXCOORD", "COLOR"))},
        )
        for primitive, material in drawn_primitives(document)
    ]


@unittest.skipUnless(ASSETS.is_dir(), "needs ../shared")
class SharedAssets(FolderTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        models = [path for path in sorted(ASSETS.rglob("*")) if path.suffix in (".glb", ".gltf")]
        with ThreadPoolExecutor(2) as pool:
            cls.outputs = dict(zip(models, pool.map(cls.pass_through, models), strict=True))

    @classmethod
    def pass_through(cls, model):
        name = "-".join(model.relative_to(ASSETS).parts)
        recipe = cls.folder / f"{name}.json"
        piece = {"file": str(model), "sockets": [{"side": "+x"}], "max": 1}
        recipe.write_text(json.dumps({"generator": "modules", "count": 1, "open_ends": True, "pieces": [piece]}))
        outputs = [cls.folder / f"{name}.{extension}" for extension in ("glb", "obj", "png")]
        mapwright("generate", recipe, "--view", "iso", "--size", 128, outputs=outputs)
        return outputs[0]

    def test_the_validator_finds_no_error(self):
        self.assertGreater(len(self.outputs), 100)
        self.assertEqual(validator_findings(self.outputs.values()), [])

    def test_no_extension_is_added(self):
        for model, output in self.outputs.items():
            for key in ("extensionsUsed", "extensionsRequired"):
                with self.subTest(output.name, key=key):
                    self.assertLessEqual(
                        set(gltf_document(output).get(key, [])), set(gltf_document(model).get(key, []))
                    )

    def test_materials_uv_sets_and_colours_pass_through(self):
        for model, output in self.outputs.items():
            with self.subTest(output.name):
                written = looks(gltf_document(output))
                for look in looks(gltf_document(model)):
                    self.assertIn(look, written)
