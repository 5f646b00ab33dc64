"""The library inside a game's own C project, as docs/library.md describes it."""

import os
import re

from judges import ROOT, FolderTestCase, run

MANUAL = (ROOT / "docs/library.md").read_text()


def first_example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


class Embedding(FolderTestCase):
    def test_the_manuals_game_runs_beside_names_that_the_library_also_uses(self):
        game = self.folder / "my game"
        game.mkdir()
        (game / "mapwright").symlink_to(ROOT)
        source = first_example("c").replace("mine.yaml", str(ROOT / "examples/mine.yaml"))
        (game / "game.c").write_text(source + "void arena_free(void) {}\nint progress;\n")
        start = "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nadd_executable(game game.c)\n"
        (game / "CMakeLists.txt").write_text(start + first_example("cmake"))
        run("cmake", "-S", game, "-B", game / "build")
        run("cmake", "--build", game / "build", "--parallel", os.cpu_count())
        self.assertRegex(run(game / "build/game"), r"^m0: \d+ primitives at height 0.0\nm1: ")

    def test_the_header_is_valid_cpp(self):
        run("c++", "-fsyntax-only", "-pedantic-errors", "-x", "c++", ROOT / "include/mapwright/mapwright.h")
