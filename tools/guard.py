"""Keeps a command from writing over a file that it read, however it came to read it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from rampfire.components import RampfireError

_was_read: dict[Path, bool] = {}
"""For each output of the running command, whether anything has tried to read it."""


@contextmanager
def guarding(output: Path) -> Iterator[None]:
    """Inside, opening this file to read it, under any name, is an error. So a mistake costs no time."""
    _listen()
    _was_read[output] = False
    try:
        yield
    finally:
        _was_read.pop(output, None)


def check_unread(path: Path) -> None:
    """Refuses an output that was opened as an input. The user's own code may have caught the first error."""
    if _was_read.get(path):
        raise RampfireError(f"{path} is an input; choose another name for the output")


@cache
def _listen() -> None:
    # An audit hook cannot be removed, so one serves every command that the process runs.
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or not _was_read:
        return
    opened, _, flags = arguments
    if flags & os.O_WRONLY:
        return
    for path in tuple(_was_read):
        if _is_same(opened, path):
            _was_read[path] = True
            check_unread(path)


def _is_same(opened: str | bytes | int, path: Path) -> bool:
    try:
        return os.path.samefile(opened, path)  # noqa: PTH121
    except (OSError, ValueError):
        return False
