"""Write the mine kit's .glb files beside this script.

blender -b --python-exit-code 1 -P examples/kits/mine/make.py
"""

import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def main() -> None:
    # Blender does not put a script's folder on the import path.
    sys.path[:0] = [str(FOLDER), str(FOLDER.parent)]
    sys.dont_write_bytecode = True
    import corridors
    import rooms
    from kitbash.export import export

    export(FOLDER / "track.glb", corridors.track, corridors.TRACK_KEYS)
    export(FOLDER / "tunnel.glb", corridors.tunnel)
    export(FOLDER / "junction.glb", rooms.junction, rooms.JUNCTION_KEYS)
    export(FOLDER / "cavern.glb", rooms.cavern, rooms.CAVERN_KEYS)
    export(FOLDER / "grotto.glb", rooms.grotto, rooms.CAVERN_KEYS)
    export(FOLDER / "furnace.glb", rooms.furnace, rooms.CAVERN_KEYS)
    export(FOLDER / "cap.glb", corridors.cap)


if __name__ == "__main__":
    main()
