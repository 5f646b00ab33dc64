"""The benches of size: each example at ten times its own, and requests that are past a limit."""

import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import mean

from figure import Figure
from programs import ROOT, Programs, Sample

EXAMPLES = ROOT / "examples"
PROPORTIONAL = 15


@dataclass
class Enlargement:
    recipe: str
    settings: list[str]
    # The metric that measures the content, where the settings give only about ten times as much.
    content: str | None = None
    seeds: int = 3


DRESSING = ["props.0.count=40", "props.1.count=10", "props.2.count=200", "props.3.count=300", "markers.0.count=80"]
ROOMS = ["pieces.0.min=20", "pieces.0.max=30", "pieces.5.min=20", "pieces.5.max=30"]
WIDER_SPHERE = ["steps.1.sphere.blocks=3000", "steps.1.sphere.radius=50.6"]
LONGER_LSYSTEM = ["lsystem.iterations=18", "lsystem.limit=20000000"]
WIDER_COAST = """\
generator: terrain
type: noise
size: [3795, 100, 3162]
step: [75, 6.25, 62.5]
heights: [0, 66]
wavelength: 420
resolution: [950, 792]
sea_level: 27
regions:
  - { type: mountains, area: [2277, 0, 2783, 1771], heights: [60, 100], blend: 70 }
"""

ENLARGEMENTS = [
    Enlargement("mine", ["count=400"], seeds=20),
    Enlargement("dungeon", ["count=520", "main_path=120", "loops=20", "locks=20", *DRESSING, *ROOMS], seeds=1),
    Enlargement("islands", ["count=380", "main_path=90"], seeds=40),
    Enlargement("race", ["count=300"], seeds=5),
    Enlargement("ribbon", ["count=260", "bounds={min: [-129, -75, -129], max: [129, 75, 129]}"], seeds=40),
    Enlargement("island", ["size=[3238, 160, 3238]", "resolution=1620", "mesh.resolution=1620"], seeds=1),
    Enlargement("shapes/grove", ["size=[177, 8, 177]", "resolution=406"]),
    Enlargement("cavern", ["rooms=[15, 10]", "collectibles=60", "loops=20"], seeds=10),
    Enlargement("cavern-lava", ["rooms=[16, 10]"], seeds=10),
    Enlargement("cavern-jump", ["rooms=[12, 10]", "goal=[11, 9]", "drops=20", "templates.0.count=20"]),
    Enlargement("cavern-rules", ["rooms=[12, 10]"], seeds=1),
    Enlargement("city", ["size=[40, 34]"], "road_length", seeds=1),
    Enlargement("cities/patterns", ["size=43"], "road_length", seeds=1),
    Enlargement("cities/tiles", ["size=37"], "road_length", seeds=1),
    Enlargement("cities/lsystem", LONGER_LSYSTEM, "road_length"),
    Enlargement("cities/coast", ["terrain={scratch}/coast.yaml"], "road_length", seeds=1),
    Enlargement("formations/asteroids", ["length=3000", "steps.0.scatter.count=9000", *WIDER_SPHERE], seeds=1),
    Enlargement("formations/braid", ["length=3000"]),
    Enlargement("formations/gates", ["length=4200"], seeds=30),
    Enlargement("formations/serpent", ["length=4000"]),
    Enlargement("formations/shaft", ["length=3000"]),
    Enlargement("formations/song", ["speed=300"], "objects"),
    Enlargement("formations/tunnel", ["length=6000", "steps.6.scatter.count=600"]),
    Enlargement("shapes/gear", ["values.teeth=[60, 80]", "segments=240"], "triangles", seeds=1),
    Enlargement("shapes/helmet", ["segments=96", "nodes.ball.sphere.segments=500"], "triangles", seeds=1),
]


def mean_of(samples: list[Sample], name: str) -> float:
    return mean(sample[name] for sample in samples)


def of_enlargement(programs: Programs, example: Enlargement) -> list[Figure]:
    """The smaller level gets more seeds, as one of it may be over within a tick of the clock."""
    recipe = EXAMPLES / f"{example.recipe}.yaml"
    settings = [setting.replace("{scratch}", str(programs.output.resolve())) for setting in example.settings]
    small = programs.measure("held", recipe, range(1, 1 + example.seeds * (10 if example.seeds > 1 else 2)))
    large = programs.measure("held", recipe, range(1, 1 + example.seeds), *settings)
    content = mean_of(large, example.content) / mean_of(small, example.content) if example.content else 10
    figures = []
    for label, name, scale, unit in (("time", "seconds", 1e3, "ms"), ("memory", "held_bytes", 2**-20, "MiB")):
        after, before = (scale * mean_of(samples, name) for samples in (large, small))
        detail = f"means: {after:.1f} {unit}, {before:.1f} {unit}; {content:.1f} times the content"
        ratio = after / before * 10 / content
        figures.append(Figure(f"Tenfold {example.recipe}: {label}", ratio, detail, at_most=PROPORTIONAL))
    return figures


def of_tenfold(programs: Programs) -> list[Figure]:
    """Loading the recipe is left out: it takes as long at any size, and so would flatter the ratio."""
    (programs.output / "coast.yaml").write_text(WIDER_COAST)
    return [figure for example in ENLARGEMENTS for figure in of_enlargement(programs, example)]


@dataclass
class Excess:
    name: str
    recipe: str
    settings: list[str]
    flags: list[str] = field(default_factory=list)
    refusal: str = "limit|allows|may have|more than"  # a pattern for its message


COMB = "lsystem={axiom: A, rules: {A: 'F[+B][-B]A', B: 'F[+F]B'}, iterations: ROUNDS, limit: 20000000}"

PAST_A_LIMIT = [
    Excess("pieces", "race", ["count=2000000"]),
    Excess("memory of pieces", "mine", ["count=1000000"]),
    Excess("memory of pieces, by a fifth", "mine", ["count=750000"]),
    Excess("depth", "mine", ["count=", "depth=1000"]),
    Excess("depth, with a main path", "islands", ["count=", "main_path=", "depth=5000"]),
    Excess("props", "dungeon", ["count=900000", "props.2.count=200000"]),
    Excess("memory of ground", "island", ["resolution=16385", "mesh.resolution=16385"]),
    Excess("chunks", "island", ["resolution=16385", "mesh={resolution: 16385, chunk: 4}"]),
    Excess("cuboids", "island", ["step=1"]),
    Excess("places to scatter", "island", ["resolution=8193", "scatter.0.spacing=0.05"]),
    Excess("scattered things", "island", ["scatter.3.spacing=0.3", "scatter.3.density=1"]),
    Excess("memory of a cavern", "cavern", ["rooms=128", "room_size=16"], ["--max-memory", "20M"]),
    Excess("tiles", "cavern", ["rooms=256", "room_size=32"]),
    Excess("pieces of a town", "city", ["size=512"]),
    Excess("trees of a town", "city", ["size=512", "block=1000", "trees=1"]),
    Excess("memory of a town", "city", ["size=512", "density=0", "parks=0", "trees=0", "furnishing=0"]),
    Excess("a town on a terrain", "cities/coast", ["terrain=../../tests/data/wide-plain.yaml"]),
    Excess("a town from an L-system", "cities/lsystem", [COMB.replace("ROUNDS", "260")]),
    Excess("junctions of an L-system", "cities/lsystem", [COMB.replace("ROUNDS", "600")]),
    Excess("symbols", "cities/lsystem", ["lsystem.iterations=1000"]),
    Excess("objects", "formations/braid", ["length=10000000"]),
    Excess("copies", "formations/braid", ["steps=[{ring: {}}" + 3 * ", {duplicate: 100}" + "]"]),
    Excess("subdivision", "shapes/vase", ["nodes={a: {box: {}}, b: {subdivide: {of: a, levels: 32}}}"]),
    Excess(
        "slices",
        "shapes/vase",
        ["nodes={a: {sphere: {segments: 512}}, b: {twist: {of: a, angle: 9, steps: 4096}}}"],
    ),
]

LATTICE_OF_RODS = (
    "nodes={rod: {box: {size: [0.004, 0.02, 4]}}, row: {array: {of: rod, count: 350, by: [0.01, 0, 0]}}, "
    "across: {rotate: {of: row, by: [0, 80, 0]}}, over: {move: {of: across, by: [1.7, 0.01, 1.7]}}, "
    "both: {union: [row, over]}}"
)

# Those that docs/limits.md says are found late.
FOUND_LATE = [
    Excess("a depth within the estimate's margin", "mine", ["count=", "depth=90"], ["--max-pieces", "100000"]),
    Excess("the triangles of a boolean", "shapes/vase", [LATTICE_OF_RODS]),
    Excess("a list of 10 MB", "{scratch}/long", [], refusal="list of 1 to 1000"),
]


def refuse(programs: Programs, excess: Excess) -> tuple[float, float]:
    """The processor seconds and the megabytes of the whole command."""
    report = programs.output / "refusal.txt"
    command = [
        "time",
        "--quiet",
        "--format",
        "%U %S %M",
        "--output",
        str(report),
        str(programs.build / "mapwright"),
    ]
    recipe = EXAMPLES / f"{excess.recipe}.yaml".replace("{scratch}", str(programs.output.resolve()))
    command += ["generate", str(recipe), "-o", str(programs.output / "refused.glb"), *excess.flags]
    command += ["--threads", "1", *(word for setting in excess.settings for word in ("--set", setting))]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 2 or not re.search(excess.refusal, done.stderr):
        sys.exit(f"{' '.join(command)} was not refused for a limit:\n{done.stderr}")
    user, system, kilobytes = map(float, report.read_text().split())
    return user + system, kilobytes / 1024


def of_refusals(programs: Programs) -> list[Figure]:
    costs = {excess.name: refuse(programs, excess) for excess in PAST_A_LIMIT}
    figures = []
    for label, column, most in (("Seconds of the slowest", 0, 1), ("Megabytes of the largest", 1, 1000)):
        worst, name = max((cost[column], name) for name, cost in costs.items())
        figures.append(Figure(f"{label} refusal", worst, f"of {len(costs)}: {name}", at_most=most))
    (programs.output / "long.yaml").write_text(
        "generator: modules\npieces:\n" + 350_000 * "  - {file: a.glb, weight: 2}\n"
    )
    for excess in FOUND_LATE:
        seconds, megabytes = refuse(programs, excess)
        figures.append(Figure(f"Seconds to refuse {excess.name}", seconds, f"{megabytes:.0f} MB", at_most=1))
    return figures


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"tenfold": of_tenfold, "refusals": of_refusals}
