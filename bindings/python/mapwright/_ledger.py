"""The folder in which the tables of a cluster's finished seed ranges wait to be merged."""

import fcntl
import os
import re
import shutil
import uuid
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from .errors import FileError, UsageError


def write_whole(path: Path, content: bytearray) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".mapwright-{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise FileError(
            f"{path}: cannot be written: {error.strerror}; check the folder, its permissions and its free space"
        ) from error
    finally:
        draft.unlink(missing_ok=True)


class Ledger:
    """A range is finished when its table is there, and that is written last."""

    def __init__(self, folder: Path, identity: str) -> None:
        self.folder = folder
        marker = folder / "batch"
        folder.mkdir(parents=True, exist_ok=True)
        if not marker.exists() and any(folder.iterdir()):
            raise UsageError(f"{folder}: is needed for finished rows, but holds other files; move it away")
        self._marker = marker.open("a+", encoding="ascii", errors="replace")
        try:
            self._claim(identity)
        except BaseException:
            self._marker.close()
            raise

    def _claim(self, identity: str) -> None:
        try:
            fcntl.flock(self._marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"{self.folder}: another batch is using it; wait, or write elsewhere") from None
        self._marker.seek(0)
        if self._marker.read() == identity:
            return
        if self.finished():
            raise UsageError(
                f"{self.folder}: holds rows of a batch with another recipe, assets, settings, seeds, outputs or "
                "release; finish that batch, or delete the folder"
            )
        self._marker.truncate(0)
        self._marker.write(identity)
        self._marker.flush()

    def close(self, *, is_done: bool) -> None:
        if is_done or not self.finished():
            shutil.rmtree(self.folder, ignore_errors=True)
        self._marker.close()

    def table_of(self, seeds: range) -> Path:
        return self.folder / f"{seeds[0]}-{seeds[-1]}.csv"

    def finished(self) -> list[range]:
        found = (re.fullmatch(r"(\d+)-(\d+)\.csv", name) for name in os.listdir(self.folder))
        return sorted(
            (range(int(ends[1]), int(ends[2]) + 1) for ends in found if ends), key=lambda seeds: seeds.start
        )

    def missing(self, seeds: range) -> Iterator[range]:
        start = seeds.start
        for done in [*self.finished(), range(seeds.stop, seeds.stop)]:
            if start < done.start:
                yield range(start, done.start)
            start = max(start, done.stop)

    def receive(self, seeds: range, files: Mapping[str, bytearray], inputs: Collection[str]) -> None:
        table = self.table_of(seeds)
        for name in sorted(files, key=lambda name: Path(name) == table):
            if os.path.realpath(name) in inputs:
                raise UsageError(f"{name}: is the recipe or one of its files, and would be lost; write elsewhere")
            write_whole(Path(name), files[name])
        if not table.exists():
            raise FileError(f"{table}: a worker wrote it, but it is not here; the folder is not a shared one")
