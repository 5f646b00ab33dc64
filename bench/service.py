"""What the service adds to a level's time, and how it bears a crowd.

Run alone, as `service.py BUILD SECONDS`, it is only the crowd, and fails on a wrong reply or a complaint.
"""

import json
import random
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median
from zlib import crc32

from figure import TURNS, Figure
from programs import ROOT, SHARED, Programs, run

FOLDER, RECIPE = (SHARED, "recipes/mine.yaml") if SHARED.exists() else (ROOT / "examples", "mine.yaml")
CLIENTS = 32
CROWD_SEEDS = range(1, 65)  # four times what the server keeps

# Each with the status that it must get.
MALFORMED = [
    (b'POST /v1/generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"recipe"', 400),
    (b"POST /v1/generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n\xff\x00", 400),
    (b"POST /v1/generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n", 413),
    (b"POST /v1/generate HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
    (b"GET /v1/%zz HTTP/1.1\r\nHost: localhost\r\n\r\n", 400),
    (b"no request at all\r\n\r\n", 400),
]


@dataclass
class Server:
    port: int
    pid: int

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=120)

    def resident_mib(self) -> float:
        return int(run(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024


@contextmanager
def serving(programs: Programs) -> Iterator[Server]:
    command: list[str | Path] = [programs.build / "mapwright", "serve", FOLDER, "--port", "0", "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r":(\d+)/", process.stdout.readline() if process.stdout else "")
            if address:
                yield Server(int(address[1]), process.pid)
        finally:
            process.terminate()
            complaints = process.communicate()[1]
            if complaints or process.returncode not in (0, -signal.SIGTERM):
                sys.exit(f"The server ended with {process.returncode}:\n{complaints}")


def body_for(seed: int) -> bytes:
    return json.dumps({"recipe": RECIPE, "seed": seed, "format": "glb"}).encode()


def request_for(seed: int) -> bytes:
    body = body_for(seed)
    return b"POST /v1/generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


def time_fetch(connection: socket.socket, request: bytes, room: memoryview) -> float:
    """Up to the reply's last byte, with as little of Python as can be."""
    start = time.perf_counter()
    connection.sendall(request)
    head, _, first = connection.recv(4096).partition(b"\r\n\r\n")
    length = re.search(rb"Content-Length: (\d+)", head)
    if not length or not head.startswith(b"HTTP/1.1 200"):
        sys.exit(f"The service answered:\n{head!r}\n{first!r}")
    left = int(length[1]) - len(first)
    while left > 0 and (count := connection.recv_into(room[:left])):
        left -= count
    return time.perf_counter() - start


def overhead(programs: Programs) -> list[Figure]:
    """No seed is asked for twice, so the cache of levels never helps."""
    served: list[float] = []
    direct: list[float] = []
    room = memoryview(bytearray(64 << 20))
    with serving(programs) as server:
        for turn in range(3 * TURNS):
            seeds = range(1 + 40 * turn, 41 + 40 * turn)
            direct += map(
                float, run([programs.output / "encode", FOLDER / RECIPE, str(seeds[0]), str(seeds[-1])]).split()
            )
            with server.connect() as connection:
                served += [time_fetch(connection, request_for(seed), room) for seed in seeds]
    ours, theirs = 1e3 * median(served), 1e3 * median(direct)
    return [
        Figure(
            "A level from the service / in process", ours / theirs, f"{ours:.2f} ms, {theirs:.2f} ms", at_most=1.2
        )
    ]


def checksums_by_command(programs: Programs) -> dict[int, int]:
    with tempfile.TemporaryDirectory() as folder:
        seeds, pattern = f"{CROWD_SEEDS[0]}..{CROWD_SEEDS[-1]}", f"{folder}/{{seed}}.glb"
        run([programs.build / "mapwright", "batch", FOLDER / RECIPE, "--seeds", seeds, "-o", pattern])
        return {seed: crc32(Path(pattern.format(seed=seed)).read_bytes()) for seed in CROWD_SEEDS}


def is_refused(server: Server, request: bytes, status: int) -> bool:
    with server.connect() as connection:
        connection.sendall(request)
        return connection.recv(4096).startswith(b"HTTP/1.1 %d " % status)


def hang_up(server: Server, seed: int, is_mid_reply: bool) -> None:
    with server.connect() as connection:
        connection.sendall(request_for(seed))
        if is_mid_reply:
            connection.recv(1000)


def is_level_right(server: Server, seed: int, checksum: int) -> bool:
    connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
    try:
        connection.request("POST", "/v1/generate", body_for(seed))
        reply = connection.getresponse()
        return reply.status == 200 and crc32(reply.read()) == checksum
    finally:
        connection.close()


def be_client(server: Server, checksums: dict[int, int], until: float, dice: random.Random) -> Counter[str]:
    tally: Counter[str] = Counter()
    while time.monotonic() < until:
        seed, luck, outcome = dice.choice(CROWD_SEEDS), dice.random(), "wrong"
        with suppress(OSError, HTTPException):
            if luck < 0.15:
                hang_up(server, seed, is_mid_reply=luck < 0.1)
                outcome = "hung up"
            elif luck < 0.3:
                outcome = "refused" if is_refused(server, *dice.choice(MALFORMED)) else "wrong"
            elif is_level_right(server, seed, checksums[seed]):
                outcome = "levels"
        tally[outcome] += 1
    return tally


def under_crowd(programs: Programs, seconds: float = 60) -> list[Figure]:
    checksums = checksums_by_command(programs)
    sizes = []
    with serving(programs) as server, ThreadPoolExecutor(CLIENTS) as pool:
        until = time.monotonic() + seconds
        clients = [pool.submit(be_client, server, checksums, until, random.Random(i)) for i in range(CLIENTS)]
        while time.monotonic() < until:
            time.sleep(seconds / 60)
            sizes.append(server.resident_mib())
        tally = sum((client.result() for client in clients), Counter[str]())
    third = len(sizes) // 3  # the cache fills in the first
    middle, last = median(sizes[third:-third]), median(sizes[-third:])
    counts = ", ".join(f"{count} {outcome}" for outcome, count in tally.most_common())
    return [
        Figure(f"Wrong replies to {CLIENTS} clients", tally["wrong"], counts, at_most=0),
        Figure(
            "The server's memory, last third / middle",
            last / middle,
            f"{last:.0f} MiB, {middle:.0f} MiB",
            at_most=1.1,
        ),
    ]


BENCHES: dict[str, Callable[[Programs], list[Figure]]] = {"service": overhead, "crowd": under_crowd}

if __name__ == "__main__":
    replies, memory = under_crowd(Programs(Path(sys.argv[1])), float(sys.argv[2]))
    print(*replies.row(), "\n", *memory.row())
    sys.exit(replies.ratio > 0)
