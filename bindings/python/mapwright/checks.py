"""What a check found."""

from collections.abc import Callable

import numpy
from numpy.typing import NDArray

from . import _views as c
from ._call import Call, whole
from ._native import Pointer, StrPath, lib, to_c
from ._settings import Settings, settings_of
from .errors import CheckError
from .tiles import TileMap


class Finding(c.View):
    __slots__ = ()
    _shown = ("severity", "rule", "message")
    severity = c.word("mw_severity", "MW_SEVERITY_")
    """One of note, warning and fault."""
    rule, message = c.text(), c.text()
    id = c.optional_text()
    position = c.vector()
    """Where to look, if there is an `id`."""


class Report(c.View):
    """It is true if the check passed."""

    __slots__ = ()
    _shown = ("ok", "fault_count")
    fault_count = c.plain(int)
    """All that were found; only the first 100 are listed."""
    findings = c.items(Finding, "finding_count")
    tile_map = c.child(TileMap)
    trap_moves = c.optional_text()
    """From the start of a cavern to the nearest trap."""

    @property
    def ok(self) -> bool:
        return self.fault_count == 0

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "fault"]

    @property
    def traps(self) -> NDArray[numpy.uint8] | None:
        """Nonzero for each tile where a player can get stuck; None if there is no such tile."""
        data = self._data
        if not data.traps:
            return None
        return c.array_at(self._owner, data.traps, numpy.uint8, (data.tile_map.rows, data.tile_map.columns))

    def __bool__(self) -> bool:
        return self.ok

    def raise_for_faults(self) -> None:
        if not self.ok:
            raise CheckError("\n".join(fault.message for fault in self.faults))


def report_of(call: Call, function: Callable[..., int], *arguments: Pointer) -> Pointer:
    """A fault is no error here: the report tells of it."""
    report = call.result("mw_report", function, *arguments)
    if report:
        call.error.status = lib.MW_OK
    return report


def check(path: StrPath, *, seed: int = 1, set: Settings = (), threads: int = 1) -> Report:
    """Checks a saved level, a recipe's level for `seed`, a model as a kit piece, or a map of Tiled's."""
    with Call(threads=threads, settings=settings_of(set)) as call:
        call.allow_interrupts()
        report = report_of(call, lib.mw_file_check, to_c(path), whole("seed", seed))
    return Report(report)
