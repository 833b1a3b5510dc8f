"""Finds users' files when the working directory may change."""

import os
from pathlib import Path


class Paths:
    """Makes paths absolute. A relative one that leads nowhere after a `chdir` goes on meaning the file that it did."""

    def __init__(self) -> None:
        self._found: dict[Path, Path] = {}

    def locate(self, source: str | os.PathLike[str]) -> Path:
        """The path to read. One that was never found is left as it is, for the error to name."""
        path = Path(source)
        if not path.is_absolute() and os.path.isfile(path):  # noqa: PTH113  (it never raises)
            self._found[path] = path.absolute()
        return self._found.get(path, path)
