"""Write the .glb files of the named kits, or of all, into their folders.

blender -b --python-exit-code 1 -P examples/kits/make.py -- race islands
"""

import sys
from importlib import import_module
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def main() -> None:
    # Blender does not put a script's folder on the import path.
    sys.path.insert(0, str(FOLDER))
    sys.dont_write_bytecode = True
    kits = sorted(path.parent.name for path in FOLDER.glob("*/models.py"))
    chosen = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    for kit in chosen or kits:
        if kit not in kits:
            raise SystemExit(f'unknown kit "{kit}"; the choice is: {", ".join(kits)}')
        import_module(f"{kit}.models").make(FOLDER / kit)


if __name__ == "__main__":
    main()
