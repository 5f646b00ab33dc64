"""The tests themselves are in addon_in_blender.py."""

import shutil

from judges import BUILD, HERE, ROOT, FolderTestCase, run


class BlenderAddon(FolderTestCase):
    def test_in_blender(self):
        addon = shutil.make_archive(
            self.folder / "addon", "zip", ROOT / "integrations/blender", "mapwright_blender"
        )
        folders = [f"BLENDER_USER_{name}={self.folder / name}" for name in ("SCRIPTS", "CONFIG")]
        for name in "SCRIPTS", "CONFIG":
            (self.folder / name).mkdir()
        options = ["--background", "--factory-startup", "--python-exit-code", "1", "--python"]
        words = [addon, BUILD / "mapwright", ROOT / "examples", self.folder]
        run("env", *folders, "blender", *options, HERE / "addon_in_blender.py", "--", *words)
