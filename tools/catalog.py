"""Finds effects by scanning, so that a new one needs no entry anywhere."""

import runpy
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rampfire.components import Effect, RampfireError
from rampfire.systems.effects.names import effects_by_name


def find_effects(files: Iterable[Path] = ()) -> dict[str, type[Effect]]:
    """The built-in effects and those in the user's Python files, which win a clash of names."""
    return effects_by_name(names_in(files).values())


def names_in(files: Iterable[Path]) -> dict[str, object]:
    """Runs the user's Python files, and returns what they define."""
    return {name: value for path in files for name, value in _run(path).items()}


@contextmanager
def blaming(files: Iterable[Path]) -> Iterator[None]:
    """Turns an error that passed through one of the user's files into a short message with its file and line."""
    try:
        yield
    except Exception as error:
        names = {str(path) for path in files}
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        places = [place for place in places if place[0] in names]
        if not places:
            raise
        cause = error.msg if isinstance(error, SyntaxError) else error
        kind = "" if isinstance(error, RampfireError) else f"{type(error).__name__}: "
        raise RampfireError(f"{places[-1][0]}, line {places[-1][1]}: {kind}{cause}") from None


def _run(path: Path) -> dict[str, object]:
    if not path.is_file():
        raise RampfireError(f"{path}: no such file")
    # As when Python runs a script, it may import the files beside it.
    sys.path.append(str(path.parent))
    try:
        with blaming([path]):
            return runpy.run_path(str(path), run_name="rampfire_effects")
    except (OSError, SyntaxError, ValueError) as error:
        raise error if isinstance(error, RampfireError) else RampfireError(f"{path}: {error}") from None
