"""Mapwright as docs/installing.md hands it to a user: installed, as a .deb, and fetched into a game's build."""

import json
import os
import re
import shlex
import shutil
import subprocess
import urllib.request

from judges import BUILD, ROOT, FolderTestCase, mapwright, run

MANUAL = (ROOT / "docs/installing.md").read_text()
MINE = ROOT / "examples/mine.yaml"


def hash_of(program, recipe, *arguments):
    return json.loads(run(program, "generate", recipe, "--json", *arguments))["hash"]


def defined_names(*arguments):
    """The names that could clash with a program's. C++ templates are weak, and merge."""
    rows = (line.split() for line in run("nm", "--defined-only", "--extern-only", *arguments).splitlines())
    return {row[2] for row in rows if len(row) == 3 and row[1] not in "WVu"}


def needed_libraries(program):
    return set(re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "--dynamic", program)))


def build(source, *settings):
    run("cmake", "-S", source, "-B", source / "build", *settings)
    run("cmake", "--build", source / "build", "--parallel", os.cpu_count())
    return source / "build"


class GameTestCase(FolderTestCase):
    def assert_plays(self, *command, recipe=MINE):
        """The example game streams the same levels as the checkout's command makes."""
        levels = re.findall(
            r"seed (\d+), hash (\w+): [1-9]\d* pieces, [1-9]\d* triangles", run(*command, recipe, 2)
        )
        self.assertEqual(levels, [(seed, hash_of(BUILD / "mapwright", MINE, "--seed", seed)) for seed in "12"])


class Installed(GameTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("cmake", "--install", BUILD, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.examples = cls.prefix / "share/mapwright/examples"
        (cls.shared,) = cls.prefix.rglob("libmapwright.so")
        cls.static = cls.shared.with_suffix(".a")

    def test_the_command_makes_the_same_level_of_the_installed_example(self):
        made = hash_of(self.prefix / "bin/mapwright", self.examples / "mine.yaml", "-o", self.folder / "mine.glb")
        self.assertEqual(made, hash_of(BUILD / "mapwright", MINE))

    def test_the_command_serves_the_installed_web_page(self):
        page = self.prefix / "share/mapwright/workbench/index.html"
        page.write_text(page.read_text() + "<!-- the installed copy -->")
        command = [self.prefix / "bin/mapwright", "serve", self.examples, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
                with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                    address, timeout=60
                ) as reply:
                    self.assertEqual(reply.read(), page.read_bytes())
            finally:
                server.terminate()

    def test_no_package_file_names_the_checkout(self):
        for path in [*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")]:
            self.assertNotIn(str(ROOT), path.read_text(), path)

    def test_both_libraries_define_what_the_headers_declare_and_no_more(self):
        headers = "".join(path.read_text() for path in (self.prefix / "include/mapwright").iterdir())
        declared = set(re.findall(r"^MW_API [^(]*?(mw_\w+)\(", headers, re.MULTILINE))
        self.assertEqual(set(run("nm", "--dynamic", "--defined-only", "-j", self.shared).split()), declared)
        self.assertEqual(defined_names(self.static), declared)

    def test_no_released_name_is_lost(self):
        released = set((ROOT / "tests/data/exported-names.txt").read_text().split())
        self.assertEqual(released - defined_names("--dynamic", self.shared), set())

    def test_the_shared_library_is_versioned(self):
        version = mapwright("version").split()[1]
        self.assertEqual(self.shared.resolve().name, f"libmapwright.so.{version}")
        self.assertIn(
            f"soname: [libmapwright.so.{version.split('.')[0]}]", run("readelf", "--dynamic", self.shared)
        )

    def test_find_package_links_either_library(self):
        game = shutil.copytree(self.examples / "game", self.folder / "game")
        with (game / "CMakeLists.txt").open("a") as lists:
            lists.write("add_executable(whole game.c)\ntarget_link_libraries(whole PRIVATE Mapwright::static)\n")
        programs = build(game, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        for name, is_shared in ("game", True), ("whole", False):
            self.assert_plays(programs / name, recipe=self.examples / "mine.yaml")
            self.assertEqual("libmapwright" in str(needed_libraries(programs / name)), is_shared)

    def test_the_manuals_pkg_config_lines_link_either_library(self):
        folder = shutil.copytree(self.examples / "game", self.folder / "plain")
        lines = re.findall(r"^cc game\.c .*", MANUAL, re.MULTILINE)
        for line, is_shared in zip(lines, (True, False), strict=True):
            run("env", "-C", folder, f"PKG_CONFIG_PATH={self.shared.parent}/pkgconfig", "sh", "-c", line)
            self.assert_plays("env", f"LD_LIBRARY_PATH={self.shared.parent}", folder / "game")
            self.assertEqual("libmapwright" in str(needed_libraries(folder / "game")), is_shared)

    # ---- The man page and completion, against what --help prints ----

    def flags_of_commands(self):
        commands = re.findall(r"^  ([a-z]+) +[A-Z]", mapwright("--help"), re.MULTILINE)
        self.assertIn("generate", commands)
        return {
            name: set(re.findall(r"^  (?:-., |    )(--\S+)", mapwright("help", name), re.M)) for name in commands
        }

    def test_the_man_page_sets_without_warnings_and_has_every_flag(self):
        page = self.prefix / "share/man/man1/mapwright.1"
        result = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou", page], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        parts = re.split(r"^   mapwright (\w+)", result.stdout, flags=re.MULTILINE)
        sections = dict(zip(parts[1::2], parts[2::2], strict=True))
        for command, flags in self.flags_of_commands().items():
            self.assertLessEqual(flags, set(re.findall(r"--[\w-]+", sections[command])), command)

    def assert_completes(self, complete):
        """`complete` gives the words that a shell offers at the end of each of some lines."""
        flags = self.flags_of_commands()
        expected = {f"{command} --": names for command, names in flags.items()} | {
            "": set(flags),
            "gen": {"generate"},
            "help exp": {"export"},
            "describe c": {"cavern", "city"},
            "complete ": {"bash", "zsh", "fish"},
            "export a.json --view ": {"top", "iso"},
            "edit a.json --engine un": {"unity", "unreal"},
            "generate a.yaml --seed ": set(),
            "generate dung": {"dungeon.yaml"},
            "generate a.yaml -o dung": {"dungeon.yaml"},
        }
        offers = complete([f"mapwright {line}" for line in expected])
        self.assertEqual(dict(zip(expected, offers, strict=True)), expected)

    def offers_of(self, *shell):
        """The shell ends each line's offers with a full stop."""
        text = run("env", "-C", self.examples, f"HOME={self.folder}", *shell)
        return [{line.split()[0] for line in part.splitlines() if line.strip()} for part in text.split(".\n")[:-1]]

    def test_bash_completes(self):
        script = """source "$0"
            compopt() { compgen -f -- "${COMP_WORDS[COMP_CWORD]}" >&3; }  # as readline then does
            for line; do
                read -ra COMP_WORDS <<< "$line"
                [[ $line == *" " ]] && COMP_WORDS+=("")
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _mapwright 3>&1
                printf '%s\\n' "${COMPREPLY[@]}" .
            done"""
        path = self.prefix / "share/bash-completion/completions/mapwright"
        self.assert_completes(lambda lines: self.offers_of("bash", "-c", script, path, *lines))

    def test_fish_completes(self):
        path = self.prefix / "share/fish/vendor_completions.d/mapwright.fish"
        # Its own matching also offers words that merely hold the letters typed.
        script = f"""source {shlex.quote(str(path))}
            for line in $argv
                complete -C $line | string split -f1 \\t | string match -- (string split ' ' $line)[-1]'*'
                echo .
            end"""
        self.assert_completes(lambda lines: self.offers_of("fish", "--no-config", "-c", script, *lines))

    def test_zsh_completes(self):
        script, path = ROOT / "tests/integration/complete.zsh", self.prefix / "share/zsh/site-functions"
        self.assert_completes(lambda lines: self.offers_of("zsh", "-f", script, path, *lines))


class DebianPackage(GameTestCase):
    def test_it_works_unpacked_and_depends_on_the_package_of_each_library_that_it_links(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("mapwright_*.deb")
        run("dpkg-deb", "--extract", package, self.folder / "root")
        usr = self.folder / "root/usr"
        command, library = usr / "bin/mapwright", next(usr.rglob("libmapwright.so"))
        made = hash_of(command, usr / "share/mapwright/examples/mine.yaml", "-o", self.folder / "mine.glb")
        self.assertEqual(made, hash_of(BUILD / "mapwright", MINE))
        for path in "man/man1/mapwright.1.gz", "doc/mapwright/copyright", "zsh/vendor-completions/_mapwright":
            self.assertTrue((usr / "share" / path).is_file(), path)

        depends = {entry.split()[0] for entry in run("dpkg-deb", "--field", package, "Depends").split(",")}
        patterns = [f"*/{name}" for name in needed_libraries(command) | needed_libraries(library)]
        owners = [
            set(re.findall(r"^[^:]+", run("dpkg-query", "--search", each), re.MULTILINE)) for each in patterns
        ]
        self.assertIn("libjansson4", depends)
        self.assertEqual([each for each in owners if not each & depends], [])
        self.assertEqual(depends - set().union(*owners), set())


class Fetched(GameTestCase):
    """One build, which is not optimised, with every optional library off."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        repository = cls.folder / "repository"
        shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "build", "node_modules", "docs"))
        git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--no-gpg-sign", "--message=The working tree")

        game = shutil.copytree(ROOT / "examples/game", cls.folder / "game")
        fetch = re.search(r"```cmake\n(include\(FetchContent.*?)```", MANUAL, re.DOTALL)[1]
        start = "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nadd_executable(game game.c)\n"
        (game / "CMakeLists.txt").write_text(start + fetch.replace("URL", repository.as_uri()))
        cls.programs = build(game, "-DMAPWRIGHT_OPTIONAL=OFF", "-DMAPWRIGHT_CLI=ON", "-DCMAKE_C_FLAGS=-O0")
        cls.command = cls.programs / "_deps/mapwright-build/mapwright"

    def test_the_game_plays(self):
        self.assert_plays(self.programs / "game")

    def test_only_the_core_libraries_are_linked(self):
        for program in self.programs / "game", self.command:
            names = {re.match("[a-z]+", name)[0] for name in needed_libraries(program)}
            self.assertEqual(
                names - {"libc", "libm", "libpthread", "ld", "libz"}, {"libyaml", "libjansson", "libpng"}
            )

    def test_each_generator_makes_the_same_level_as_in_the_full_build(self):
        for name in "cavern", "city", "island", "formations/tunnel", "shapes/gear":
            recipe = ROOT / f"examples/{name}.yaml"
            self.assertEqual(hash_of(self.command, recipe), hash_of(BUILD / "mapwright", recipe), name)

    def test_a_feature_that_is_left_out_names_its_package(self):
        (self.folder / "piece.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        for package, *arguments in [
            ("librecast-dev", "generate", MINE, "--set", "navmesh={}", "-o", self.folder / "mine.navmesh"),
            ("libsndfile1-dev", "generate", ROOT / "examples/formations/song.yaml"),
            ("libassimp-dev", "check", self.folder / "piece.obj"),
            ("libcivetweb-dev", "serve", self.folder, "--port", "0"),
        ]:
            result = subprocess.run([self.command, *arguments], capture_output=True, text=True, timeout=60)
            self.assertEqual(result.returncode, 2, result.stderr)
            self.assertIn(package, result.stderr)
