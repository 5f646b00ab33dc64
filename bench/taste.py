"""How well a taste is learnt from pictures alone. Each label comes from a stated rule, and none from a person."""

import csv
import json
import random
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from figure import Figure
from programs import ROOT, Programs, run

EXAMPLES = 50  # of each kind, to learn from
UNSEEN = 100  # of each kind at most, to be judged
SHUFFLES = 20

Rows = dict[int, dict[str, float]]


@dataclass
class Subject:
    """A recipe and its rules. A rule calls a level good if a metric is above its median among the known seeds."""

    recipe: str
    metrics: list[str]
    settings: tuple[str, ...] = ()
    seeds: int = 2 * UNSEEN


@dataclass
class Outcome:
    unseen: float  # per cent right
    reported: float  # by cross-validation
    beats_chance: bool
    detail: str


SUBJECTS = [
    Subject("mine.yaml", ["crossings", "height_range", "floor_area"], seeds=400),
    Subject("island.yaml", ["land_share", "mean_slope"], ("resolution=129",)),
    Subject("cavern.yaml", ["lava_rooms", "open_share"], seeds=400),
]
OTHER_SUBJECTS = [
    Subject("race.yaml", ["curviness", "height_range"]),
    Subject("shapes/rock.yaml", ["volume", "height"]),
    Subject("cities/patterns.yaml", ["buildings", "road_length"], ("size=7",)),
]


class Trial:
    def __init__(self, programs: Programs, subject: Subject) -> None:
        self.program = programs.build / "mapwright"
        self.subject = subject
        self.folder = (programs.output / "taste" / Path(subject.recipe).stem).resolve()
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        self.known = self.rows(1, "-o", str(self.folder / "{seed}.json"))

    def on_recipe(self, command: str, *words: str | Path) -> None:
        settings = [f"--set={setting}" for setting in self.subject.settings]
        run([self.program, command, ROOT / "examples" / self.subject.recipe, "--quiet", *settings, *words])

    def rows(self, first: int, *words: str) -> Rows:
        table = self.folder / "rows.csv"
        self.on_recipe("batch", "--seeds", f"{first}..{first + self.subject.seeds - 1}", "-o", table, *words)
        names = [*self.subject.metrics, "taste"]
        with table.open() as file:
            return {int(row["seed"]): {n: float(row.get(n, 0)) for n in names} for row in csv.DictReader(file)}

    def saved(self, seed: int) -> Path:
        return self.folder / f"{seed}.json"

    def balanced(self, rows: Rows, metric: str, most: int) -> tuple[list[int], list[int]]:
        threshold = median(row[metric] for row in self.known.values())
        good = [seed for seed, row in rows.items() if row[metric] > threshold]
        bad = [seed for seed, row in rows.items() if row[metric] <= threshold]
        count = min(len(good), len(bad), most)
        return good[:count], bad[:count]

    def accuracies(self, metric: str, shuffle: int | None = None) -> Outcome:
        """With `shuffle`, the labels that are learnt from are shuffled. Those of the unseen seeds never are."""
        good, bad = self.balanced(self.known, metric, EXAMPLES)
        if shuffle is not None:
            seeds = random.Random(shuffle).sample(good + bad, 2 * len(good))
            good, bad = seeds[: len(good)], seeds[len(good) :]
        taste = self.folder / "taste.json"
        sorted_levels: list[str | Path] = ["--good", *map(self.saved, good), "--bad", *map(self.saved, bad)]
        learnt = json.loads(run([self.program, "learn", "--json", "-o", taste, *sorted_levels]))
        unseen = self.rows(100_001, f"--set=taste={taste}")
        likes, dislikes = self.balanced(unseen, metric, UNSEEN)
        right = sum(unseen[seed]["taste"] > 0.5 for seed in likes)
        right += sum(unseen[seed]["taste"] <= 0.5 for seed in dislikes)
        detail = f"learnt from {2 * len(good)}, judged {2 * len(likes)}; {learnt['cues'][0]['name']}"
        return Outcome(50 * right / len(likes), 100 * learnt["accuracy"], learnt["beats_chance"], detail)


def of_rules(programs: Programs, subjects: list[Subject]) -> list[Figure]:
    figures = []
    for subject in subjects:
        trial = Trial(programs, subject)
        for metric in subject.metrics:
            outcome = trial.accuracies(metric)
            name = f"Taste, % right: {metric} of {subject.recipe}"
            detail = f"reported {outcome.reported:.0f}%; {outcome.detail}"
            figures.append(Figure(name, outcome.unseen, detail, at_least=85))
    return figures


def of_shuffled_labels(programs: Programs) -> list[Figure]:
    trial = Trial(programs, SUBJECTS[2])
    outcomes = [trial.accuracies("open_share", shuffle) for shuffle in range(SHUFFLES)]
    warned = sum(not outcome.beats_chance for outcome in outcomes)

    def figure(name: str, values: list[float]) -> Figure:
        detail = f"mean {mean(values):.1f}, {min(values):.0f} to {max(values):.0f}; {warned} of {SHUFFLES} warned"
        return Figure(f"Shuffled taste, points from 50%: {name}", abs(mean(values) - 50), detail, at_most=5)

    return [
        figure("reported", [outcome.reported for outcome in outcomes]),
        figure("unseen", [outcome.unseen for outcome in outcomes]),
    ]


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {
    "taste": lambda programs: of_rules(programs, SUBJECTS),
    "taste-others": lambda programs: of_rules(programs, OTHER_SUBJECTS),
    "taste-shuffled": of_shuffled_labels,
}
