# The build writes the module itself from the C headers.
from typing import Any

ffi: Any
