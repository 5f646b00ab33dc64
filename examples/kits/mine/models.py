"""The mine's files."""

from pathlib import Path

from kitbash.export import export

from . import corridors, rooms


def make(folder: Path) -> None:
    export(folder / "track.glb", corridors.track, corridors.TRACK_KEYS)
    export(folder / "tunnel.glb", corridors.tunnel)
    export(folder / "junction.glb", rooms.junction, rooms.JUNCTION_KEYS)
    export(folder / "cavern.glb", rooms.cavern, rooms.CAVERN_KEYS)
    export(folder / "grotto.glb", rooms.grotto, rooms.CAVERN_KEYS)
    export(folder / "furnace.glb", rooms.furnace, rooms.CAVERN_KEYS)
    export(folder / "cap.glb", corridors.cap)
