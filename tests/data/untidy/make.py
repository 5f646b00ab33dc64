"""Write the untidy kit beside this script.

blender -b --python-exit-code 1 -P tests/data/untidy/make.py
"""

import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def main() -> None:
    # Blender does not put a script's folder on the import path.
    sys.path[:0] = [str(FOLDER), str(FOLDER.parents[2] / "examples" / "kits")]
    sys.dont_write_bytecode = True
    import pieces

    pieces.hall(FOLDER / "hall.glb")
    pieces.corridor(FOLDER / "corridor.glb")
    pieces.hairpin(FOLDER / "hairpin.glb")
    pieces.pipe(FOLDER / "bent pipe.gltf")
    pieces.fork(FOLDER / "Gabelung-分岐.glb")
    pieces.plug(FOLDER / "plug.gltf")


if __name__ == "__main__":
    main()
