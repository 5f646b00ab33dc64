"""Runs the programs that are timed."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"

# What `measure` prints for one seed: its times and sizes, and the level's metrics.
Sample = dict[str, float]


def median_of(samples: list[Sample], name: str) -> float:
    return median(sample[name] for sample in samples)


def run(command: list[str | Path]) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        sys.exit(f'{command[0]} is missing; "make bench" installs and builds what the bench needs')
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


@dataclass
class Programs:
    build: Path

    @property
    def output(self) -> Path:
        return self.build / "bench"

    def measure(self, mode: str, recipe: Path, seeds: range, *settings: str) -> list[Sample]:
        lines = run([self.output / "measure", mode, recipe, str(seeds[0]), str(seeds[-1]), *settings])
        return [json.loads(line) for line in lines.splitlines()]

    def can_plan(self, recipe: Path, seed: int, *settings: str) -> bool:
        command: list[str | Path] = [self.output / "measure", "plan", recipe, str(seed), str(seed), *settings]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    def in_blender(self, script: str, *arguments: str | Path) -> list[float]:
        """The processor seconds of each round of a script, which writes them to the file that it is given last."""
        result = self.output / "blender.json"
        options = ["--background", "--factory-startup", "--threads", "1", "--python-exit-code", "1", "--python"]
        run(["blender", *options, ROOT / "bench" / script, "--", *arguments, result])
        return [float(seconds) for seconds in json.loads(result.read_text())]

    def blender(self, model: Path, count: int, rounds: int) -> list[float]:
        """Each round poses and bakes the model `count` times."""
        return self.in_blender("inside_blender.py", model, str(count), str(rounds))
