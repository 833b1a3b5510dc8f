"""What the text formats share: numbered lines, and errors that point at one."""

from pathlib import Path
from typing import NamedTuple

from rampfire.components import RampfireError
from rampfire.systems.assets import read_text

_DOS_END_OF_FILE = "\x1a"


class Line(NamedTuple):
    """One line of a text file, with its number counted from 1."""

    path: Path
    number: int
    text: str

    def error(self, expected: str) -> RampfireError:
        """An error that points at this line, and says what was `expected` on it."""
        return RampfireError(f"{self.path}, line {self.number}: expected {expected}, not {self.text[:60]!r}")

    def whole_numbers(self, count: int, most: int, expected: str) -> list[int]:
        """The line's first `count` words, as numbers from 0 to `most`. What follows them is a name, and is ignored."""
        words = self.text.split()[:count]
        if len(words) < count or not all(word.isdecimal() and len(word) < 10 and int(word) <= most for word in words):
            raise self.error(expected)
        return [int(word) for word in words]


def read_lines(path: Path, *, comment: str | tuple[str, ...] = (), header: str | None = None) -> list[Line]:
    """Read a file's lines, less blank ones, comments and the `header`, which must be there if it is given."""
    texts = read_text(path).split("\n")
    lines = [Line(path, number, text.strip().rstrip(_DOS_END_OF_FILE)) for number, text in enumerate(texts, 1)]
    lines = [line for line in lines if line.text and not line.text.startswith(comment)]
    if not lines:
        raise RampfireError(f"{path} holds no colors")
    if header and lines[0].text.casefold().split() != header.casefold().split():
        raise lines[0].error(f"{header!r}, in UTF-8")
    return lines[1:] if header else lines
