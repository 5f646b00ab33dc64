"""The manual's links lead somewhere, its recipes make levels, and its commands run, with fewer seeds."""

import os
import re
import shutil
import subprocess

from judges import BUILD, ROOT, FolderTestCase, mapwright

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}

# Lines that start so are not run here.
ELSEWHERE = {
    r"make\b|node ": "CI runs these itself, but for make bench",
    r"sudo |cc game|cmake -S examples/game|game/game": "test_installing.py, without root",
    r"pip |mapwright-dask ": "tests/python",
    r"(build/)?mapwright serve ": "a server is started for the page",
    r"/usr/bin/python3 bench/": "a bench needs an idle machine",
    r"(job=\$\()?sbatch ": "there is no Slurm here; the script that it submits is run",
}

# What a page takes the reader to have already.
GIVEN = {
    "artists.md": "cp kits/mine/tunnel.glb corridor.glb; cp mine.yaml level.yaml",
    "batch.md": "for i in 2 3 4; do mapwright batch cave.yaml --seeds 1..12 --shard $i/4 -o part$i.csv; done",
    "city.md": "mapwright generate city.yaml -o town.json",
    "cluster.md": "mkdir parts; export SLURM_ARRAY_TASK_ID=1 SLURM_CPUS_PER_TASK=1",
    "engine-godot.md": "mkdir my-game",
    "engines.md": "mkdir my-game; mapwright generate island.yaml -o island.json",
    "formation.md": "mapwright generate formations/tunnel.yaml -o fall.json",
    "rigging.md": "cp kits/race/straight.glb road.glb; cp kits/mine/tunnel.glb .",
}

# What the reader does by hand, and smaller amounts of work.
STAND_INS = {
    r"# Look at the pictures.*": "(cd sorted; mkdir good bad; mv [1-6].json good; mv *.json bad)",
    "code=CODE": 'code=$(mapwright generate formations/tunnel.yaml --json | sed \'s/.*"code": *"//; s/".*//\')',
    r"--seeds 1\.\.\d+": "--seeds 1..12",
    r"(mine\.yaml .*--budget) \d+": r"\1 20",
    r"--budget \d{3,}": "--budget 150",
}


def blocks(text, language):
    return re.findall(f"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def script_of(text):
    found = re.findall(r"^```sh\n(.*?)^```|^    (mapwright [^\n]*\n)", text, re.DOTALL | re.MULTILINE)
    lines = "".join(map("".join, found)).splitlines()
    script = "\n".join(line for line in lines if not re.match("|".join(ELSEWHERE), line))
    for pattern, replacement in STAND_INS.items():
        script = re.sub(pattern, replacement, script)
    return script


def anchors(path):
    text = re.sub(r"^```.*?^```", "", path.read_text(), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(FolderTestCase):
    def workplace(self, name):
        """The examples, both as in a checkout and at hand."""
        folder = shutil.copytree(ROOT / "examples", self.folder / name)
        (folder / "examples").symlink_to(ROOT / "examples")
        (folder / "build").symlink_to(BUILD)
        (folder / "cave.yaml").write_text(blocks(PAGES["search.md"].read_text(), "yaml")[0])
        return folder

    def test_links(self):
        broken = []
        for path in PAGES.values():
            for target, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)[)"]', path.read_text()):
                linked = path.parent / target if target else path
                if not linked.exists() or (anchor and anchor not in anchors(linked)):
                    broken.append(f"{path.name}: {target}#{anchor}")
        self.assertEqual(broken, [])

    def test_every_page_and_picture_is_linked(self):
        text = "".join(path.read_text() for path in PAGES.values())
        files = [path.name for path in (ROOT / "docs").rglob("*.*")]
        self.assertEqual([name for name in files if not re.search(rf"[(/]{re.escape(name)}[)#\"]", text)], [])

    def test_commands(self):
        scripts = {name: script for name, path in PAGES.items() if (script := script_of(path.read_text())).strip()}
        self.assertGreater(len(scripts), 20)
        serve = [BUILD / "mapwright", "serve", self.workplace("served"), "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"127\.0\.0\.1:\d+", server.stdout.readline())[0]
                for name, script in scripts.items():
                    with self.subTest(name):
                        self.run_script(name, script.replace("127.0.0.1:8080", address))
            finally:
                server.terminate()

    def run_script(self, name, script):
        result = subprocess.run(
            [
                "sh",
                "-exc",
                f"curl() {{ command curl --fail --noproxy '*' \"$@\"; }}\n{GIVEN.get(name, '')}\n{script}",
            ],
            cwd=self.workplace(name),
            env=os.environ | {"PATH": f"{BUILD}:/usr/bin:{os.environ['PATH']}"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            timeout=600,
        )
        self.assertEqual(result.returncode, 0, result.stderr[-1500:])

    def test_whole_recipes_whose_assets_are_among_the_examples(self):
        folder, made = self.workplace("recipes"), 0
        for name, path in PAGES.items():
            for text in blocks(path.read_text(), "yaml"):
                assets = re.findall(r"[\w./-]+\.(?:glb|yaml|png|ogg|lp|txt|csv|json)\b", re.sub(" #.*", "", text))
                if text.startswith("generator:") and all((folder / asset).exists() for asset in assets):
                    with self.subTest(name):
                        (folder / "from-manual.yaml").write_text(text)
                        mapwright("check", folder / "from-manual.yaml")
                        made += 1
        self.assertGreater(made, 8)
