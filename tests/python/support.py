"""These tests run in build/python, on the package as it is installed from the wheel."""

import csv
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = ROOT / "build/mapwright"


def run(*words, code=0, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, timeout=900, **options)
    if done.returncode != code:
        raise AssertionError(f"{words[:4]} gave {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
    return done


def rows_of(table):
    """Without the times."""
    with open(table, newline="") as file:
        return [{key: text for key, text in row.items() if not key.endswith("_ms")} for row in csv.DictReader(file)]


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


class FolderTestCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="mapwright tést ")))
