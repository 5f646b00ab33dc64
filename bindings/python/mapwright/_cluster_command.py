"""The command mapwright-dask."""

import argparse
import contextlib
import json
import os
import re
import signal
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from . import Error, Output, Part, Recipe, Tally, __version__, limits
from ._output import ENGINES, VIEWS

SHOWN_FAILURES = 5


def seeds_of(text: str) -> range:
    ends = re.fullmatch(r"(\d+)(?:\.\.(\d+))?", text)
    if not ends or int(ends[1]) > int(ends[2] or ends[1]):
        raise argparse.ArgumentTypeError(f'takes the first and the last seed, such as 1..1000, not "{text}"')
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1)


def count_of(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f'takes a whole number from 1, not "{text}"')
    return int(text)


def bytes_of(text: str) -> int:
    size = re.fullmatch(r"([1-9]\d*)([KMGT]?)", text.upper())
    if not size:
        raise argparse.ArgumentTypeError(f'takes a size such as 512M, not "{text}"')
    return int(size[1]) << 10 * ["", *"KMGT"].index(size[2])


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mapwright-dask",
        description='Run "mapwright batch" on a Dask cluster. If it is stopped, the same command resumes it.',
        epilog="Exits with 1 if any seed fails; the outputs are still written.",
    )
    add = parser.add_argument
    add("recipe")
    add("--seeds", type=seeds_of, required=True, metavar="A..B", help="the first and the last seed")
    add(
        "-o",
        "--output",
        action="append",
        required=True,
        metavar="FILE",
        help="a .csv, an .html or 'out/{seed}.glb'",
    )
    where = parser.add_mutually_exclusive_group().add_argument
    where("--scheduler", metavar="ADDRESS", help="the cluster's scheduler")
    where("--scheduler-file", metavar="FILE", help="the file that the scheduler wrote")
    where("--workers", type=count_of, metavar="N", help="start N workers here (default: one a processor)")
    add("--shared-folder", action="store_true", help="the workers see the outputs' folders, and write to them")
    add("--check", action="store_true", help="check each level too")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="override an option of the recipe")
    add("--sweep", action="append", default=[], metavar="KEY=A,B,C", help="run every seed with each value")
    add("--compare", metavar="A,B", help="open the report's charts on A against B")
    add("--view", choices=VIEWS, default="top", help="of a .png")
    add("--overlay", action="append", default=[], metavar="rooms|solution", help="show over a cavern's picture")
    add("--size", type=count_of, metavar="PIXELS", help="the longer side of a .png")
    add("--engine", choices=["any", *ENGINES], help="follow that engine's conventions")
    add("--no-colliders", action="store_true", help="leave the collision meshes out")
    add("--instancing", action="store_true", help="draw repeated meshes with EXT_mesh_gpu_instancing")
    add("--max-memory", type=bytes_of, metavar="SIZE", help="fail rather than hold more in one task (default 8G)")
    add("--max-pieces", type=count_of, metavar="N", help="fail rather than place more pieces (default 1000000)")
    add("--max-file-size", type=bytes_of, metavar="SIZE", help="fail rather than read a larger file (default 1G)")
    add("--json", action="store_true", help="print the result as JSON")
    add("-q", "--quiet", action="store_true", help="print no summary and no progress")
    add("--version", action="version", version=__version__)
    return parser


@contextlib.contextmanager
def connect(flags: argparse.Namespace) -> Iterator[Any]:
    import distributed

    dask: Any = distributed
    if flags.scheduler_file and not os.path.exists(flags.scheduler_file):
        print(f"mapwright-dask: waiting for a scheduler to write {flags.scheduler_file}", file=sys.stderr)
    if flags.scheduler or flags.scheduler_file:
        with dask.Client(flags.scheduler, scheduler_file=flags.scheduler_file) as client:
            yield client
        return
    # Even without a dashboard, Dask would take port 8787 from another cluster, or warn that it is in use.
    unseen = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    local = dask.LocalCluster(n_workers=flags.workers, threads_per_worker=1, memory_limit=0, **unseen)
    with local, dask.Client(local) as client:
        yield client


def show_progress(stage: str, done: float) -> None:
    print(f"\r{stage} {done:.1%}", end="\r\033[K" if done == 1 else "", file=sys.stderr, flush=True)


def run(flags: argparse.Namespace) -> Tally:
    from . import cluster

    limits.max_memory, limits.max_pieces = flags.max_memory, flags.max_pieces
    limits.max_file_size = flags.max_file_size
    recipe = Recipe(flags.recipe, flags.set)
    overlay = [word for words in flags.overlay for word in words.split(",")]
    output = Output(view=flags.view, overlay=overlay, instancing=flags.instancing)
    if flags.engine != "any":
        output["engine"] = flags.engine
    if flags.size:
        output["size"] = flags.size
    with connect(flags) as client:
        return cluster.batch(
            client,
            recipe,
            flags.seeds,
            *flags.output,
            check=flags.check,
            sweep=flags.sweep,
            compare=flags.compare and tuple(flags.compare.split(",")),
            parts=Part(Part.ALL - Part.COLLIDERS * flags.no_colliders),
            shared_folder=flags.shared_folder,
            progress=show_progress if sys.stderr.isatty() and not flags.quiet else None,
            **output,
        )


def print_result(flags: argparse.Namespace, tally: Tally, seconds: float) -> None:
    failures = tally.failures[:SHOWN_FAILURES]
    if flags.json:
        listed = [{"seed": row.seed, "sweep": row.sweep, "message": str(row.error)} for row in failures]
        counts = {"ok": tally.failed == 0, "passed": tally.passed, "failed": tally.failed}
        print(json.dumps({**counts, "failures": listed, "total_ms": round(1e3 * seconds), "files": flags.output}))
    elif not flags.quiet:
        print(
            f"In {seconds:.1f} s: {tally.passed} {'passed' if flags.check else 'generated'}, {tally.failed} failed"
        )
        for row in failures:
            print(f"  seed {row.seed}{row.sweep and ' with '}{row.sweep}: {row.error}")
        for path in flags.output:
            print(f"Wrote {path}")


def main(arguments: Sequence[str] | None = None) -> int:
    flags = parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings.formatwarning = lambda message, *_: f"warning: {message}\n"
    start = time.monotonic()
    try:
        tally = run(flags)
    except (Error, ImportError, OSError) as error:
        print(f"mapwright-dask: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("mapwright-dask: stopped; the same command goes on from here", file=sys.stderr)
        return 130
    print_result(flags, tally, time.monotonic() - start)
    if tally.failed:
        print(
            f"mapwright-dask: {tally.failed} failed, the first being seed {tally.failures[0].seed}", file=sys.stderr
        )
    return 1 if tally.failed else 0
