import shutil
import sys

from support import ROOT, FolderTestCase, run

USE = """
import sys, mapwright, mapwright.envs, gymnasium
assert mapwright.__file__.startswith(sys.argv[1])
gymnasium.make("mapwright/Circuit-v0").reset(seed=1)
print(mapwright.generate({"generator": "cavern"}, 3).hash)
"""


class Install(FolderTestCase):
    def test_from_a_git_url(self):
        """Unoptimised, to be quick. The repository is a new one, so that work which is not committed is tested."""
        source, site = self.folder / "source", self.folder / "site"
        names = run("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").stdout
        for name in names.split("\0"):
            if (ROOT / name).is_file():
                (source / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, source / name)
        identity = "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
        for words in ["init"], ["add", "."], [*identity, "commit", "-m", "Test"]:
            run("git", "-C", source, *words)
        flags = "--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir", "-Ccmake.build-type=None"
        run(sys.executable, "-m", "pip", "install", *flags, "--target", site, f"git+{source.as_uri()}")
        shutil.rmtree(source)
        from_git = run(sys.executable, "-c", USE, site, cwd=self.folder, env={"PYTHONPATH": str(site)})
        from_wheel = run(sys.executable, "-c", USE, "", cwd=self.folder)
        self.assertEqual(from_git.stdout, from_wheel.stdout)
