"""An esper world of one's own."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

import esper

_numbers = itertools.count()


@contextmanager
def fresh_world() -> Iterator[str]:
    """A context manager in which an empty esper world is current. Afterward, the one from before is back."""
    before, name = esper.current_world, f"rampfire test {next(_numbers)}"
    esper.switch_world(name)
    try:
        yield name
    finally:
        esper.switch_world(before)
        esper.delete_world(name)
