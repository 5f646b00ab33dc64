"""The steps of docs/artists.md give a kit that works."""

import re

from judges import HERE, ROOT, FolderTestCase, mapwright, run


class ArtistsGuide(FolderTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        options = ["--background", "--factory-startup", "--python-exit-code", "1"]
        run("blender", *options, "--python", HERE / "follow_guide.py", "--", cls.folder)

    def test_the_corridor_has_its_dials_and_no_warning(self):
        report = mapwright("check", self.folder / "corridor.glb")
        for dial, angle in (("Left", 48), ("Right", 48), ("Up", 16), ("Down", 16)):
            self.assertIn(f'"{dial}" turns a socket by {angle} degrees', report)
        self.assertIn('"Wide" moves the mesh', report)
        self.assertNotIn("warning", report)

    def test_the_recipe_passes_on_every_seed(self):
        guide = (ROOT / "docs/artists.md").read_text(encoding="utf-8")
        recipe = self.folder / "level.yaml"
        recipe.write_text(re.search(r"# level\.yaml[^`]*", guide).group())
        summary = mapwright("batch", recipe, "--seeds", "1..100", "--check", outputs=[self.folder / "stats.csv"])
        self.assertIn("100 passed", summary)
