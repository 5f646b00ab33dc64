"""The manual's Python runs, with fewer seeds."""

import contextlib
import io
import re
import shutil

from distributed import LocalCluster
from support import ROOT, FolderTestCase


def code_of(page):
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    code = re.sub(r"range\(1, [\d_]+\)", "range(1, 5)", "".join(blocks))
    return re.sub(r"budget=\d+", "budget=16", code)


class Manual(FolderTestCase):
    def test_each_page(self):
        pages = {
            page.name: code for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if (code := code_of(page))
        }
        self.assertGreaterEqual(len(pages), 3)
        folder = shutil.copytree(ROOT / "examples", self.folder / "work")
        (folder / "examples").symlink_to(ROOT / "examples")
        with (
            contextlib.chdir(folder),
            LocalCluster(
                n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
            ) as cluster,
        ):
            with cluster.get_client() as client:
                client.write_scheduler_file("scheduler.json")
            for name, code in pages.items():
                with self.subTest(name), contextlib.redirect_stdout(io.StringIO()):
                    exec(compile(code, name, "exec"), {})
        self.assertTrue((folder / "mine.glb").exists() and (folder / "out/4.glb").exists())
