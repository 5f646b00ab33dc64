"""declare.py MODULE.py HEADER...: writes the cffi module that declares those headers, so that it cannot drift."""

import re
import sys
from pathlib import Path

import cffi


def declarations(header: Path, seen: set[Path]) -> str:
    """The header's C as cffi takes it, after that of the headers beside it which it includes."""
    if header in seen:
        return ""
    seen.add(header)
    text = re.sub(r"/\*.*?\*/", "", header.read_text(encoding="utf-8"), flags=re.DOTALL)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    included = [declarations(header.parent / name, seen) for name in re.findall(r'#include "(.+)"', text)]
    constant = re.compile(r"#define \w+ +(0x[0-9a-f]+u|\d+) *$")
    lines = [line for line in text.splitlines() if not line.startswith("#") or constant.match(line)]
    return "\n".join([*included, *lines]).replace("MW_API", "")


def main() -> None:
    module, *headers = sys.argv[1:]
    seen: set[Path] = set()
    builder = cffi.FFI()
    builder.cdef("\n".join(declarations(Path(header).resolve(), seen) for header in headers))
    builder.set_source("mapwright._declarations", None)
    builder.emit_python_code(module)


if __name__ == "__main__":
    main()
