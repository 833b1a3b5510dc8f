"""Runs the user's Python files, and finds cues by scanning, so that a new one needs no entry anywhere."""

import runpy
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from rampfire.components import RampfireError, cues
from rampfire.components.errors import unknown_name
from rampfire.components.names import snake_case


def cues_by_name(candidates: Iterable[object] = ()) -> dict[str, type[cues.Cue]]:
    """The built-in cues, and any among `candidates`, which win a clash of names. Groups are left out."""
    kinds = (it for it in (*vars(cues).values(), *candidates) if isinstance(it, type) and issubclass(it, cues.Cue))
    unnamed = cues.Cue, cues.After, cues.Together, cues.InTurn, cues.OnLanding
    return {snake_case(it.__name__): it for it in kinds if it not in unnamed and not it.__name__.startswith("_")}


def cue_named(name: str, kinds: Mapping[str, type[cues.Cue]]) -> type[cues.Cue]:
    """The class that a name stands for, as it is or in snake case."""
    if (kind := kinds.get(name) or kinds.get(snake_case(name))) is None:
        raise unknown_name("cue", name, kinds)
    return kind


def names_in(files: Iterable[Path]) -> dict[str, object]:
    """Runs the user's Python files, and returns what they define."""
    return {name: value for path in files for name, value in _run(path).items()}


@contextmanager
def blaming(files: Iterable[Path]) -> Iterator[None]:
    """Turns an error that passed through the user's files, or those beside them, into one with its file and line."""
    try:
        yield
    except Exception as error:
        folders = {path.absolute().parent for path in files}
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        places = [place for place in places if _is_within(Path(place[0]), folders)]
        if not places:
            raise
        cause = error.msg if isinstance(error, SyntaxError) else error
        kind = "" if isinstance(error, RampfireError) else f"{type(error).__name__}: "
        raise RampfireError(f"{places[-1][0]}, line {places[-1][1]}: {kind}{cause}") from None


def _is_within(path: Path, folders: set[Path]) -> bool:
    """An environment may lie in the user's folder too, and its files are not theirs."""
    is_installed = "site-packages" in path.parts or path.is_relative_to(Path(__file__).parent.parent)
    return path.suffix == ".py" and not is_installed and not folders.isdisjoint(path.absolute().parents)


def _run(path: Path) -> dict[str, object]:
    if not path.is_file():
        raise RampfireError(f"{path}: no such file")
    # As when Python runs a script, it may import the files beside it.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    try:
        with blaming([path]):
            return runpy.run_path(str(path), run_name="rampfire_effects")
    except SystemExit:
        raise RampfireError(f"{path} exits as it is run; put that under `if __name__ == '__main__':`") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise error if isinstance(error, RampfireError) else RampfireError(f"{path}: {error}") from None
