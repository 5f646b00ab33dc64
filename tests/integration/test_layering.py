"""Each folder uses only those above it, as docs/architecture.md says."""

import re
import unittest

from judges import ROOT

LAYERS = [{"base"}, {"geometry"}, {"recipe", "level"}, {"formats", "analysis"}, {"generators"}, {"search"}, {"api"}]
SYSTEM = re.compile(r"(sys/.*|unistd|pthread|threads|fcntl|dirent|signal|spawn|poll|dlfcn|windows|io)\.h")


def includes(folder):
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix in (".c", ".h", ".cpp"):
            for name in re.findall(
                r'^\s*#\s*include ["<](.+?)[">]', path.read_text(encoding="utf-8"), re.MULTILINE
            ):
                yield path.relative_to(ROOT), name


def breaks_layering(user, header):
    ranks = {name: rank for rank, names in enumerate(LAYERS) for name in names}
    used = header.partition("/")[0]
    return used == ".." or (used in ranks and used != user and ranks[used] >= ranks[user])


class Layering(unittest.TestCase):
    def test_the_rule_tells_up_from_down(self):
        self.assertTrue(breaks_layering("base", "level/level.h") and breaks_layering("formats", "analysis/a.h"))
        self.assertFalse(breaks_layering("search", "generators/generator.h"))

    def test_the_library(self):
        self.assertEqual(
            [f"{path}: {name}" for path, name in includes("src") if breaks_layering(path.parts[1], name)], []
        )

    def test_system_calls_are_in_one_file_for_each_system(self):
        users = {str(path) for path, name in includes("src") if SYSTEM.fullmatch(name)}
        self.assertEqual(users, {"src/base/os.c", "src/base/os_windows.c"})

    def test_programs_use_the_public_headers_alone(self):
        inner = {*set().union(*LAYERS), "..", "src"}
        for folder in "apps", "bindings", "examples":
            self.assertEqual(
                [f"{path}: {name}" for path, name in includes(folder) if name.split("/")[0] in inner], []
            )
