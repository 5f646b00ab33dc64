"""An exception for each way that the library fails. Each carries the library's message."""


class Error(Exception):
    """Any failure of the library."""


class RulesError(Error):
    """The input is valid, but its rules cannot be met."""


class CheckError(Error):
    """A check found a fault."""


class InputError(Error, ValueError):
    """A malformed or unsupported file, or a bad value."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class UsageError(Error, ValueError):
    """A bad argument."""


class OutOfMemoryError(Error, MemoryError):
    """The system has no more memory to give."""


class LimitError(Error):
    """A limit on memory, file size or pieces was reached."""


class CancelledError(Error):
    """The `progress` function returned False."""


class MapwrightWarning(UserWarning):
    """Something in a recipe or an asset that is allowed, but is probably a mistake."""
