"""Esper worlds for the tools' own use, which leave the user's as it is."""

import itertools
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import esper

if TYPE_CHECKING:
    from rampfire.systems.stage import Stage

_numbers = itertools.count()


class OwnWorld:
    """An esper world, under a name that no other has."""

    def __init__(self, purpose: str) -> None:
        self.name = f"rampfire {purpose} {next(_numbers)}"

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Inside, it is the current world. Afterward, the one from before is back."""
        before = esper.current_world
        esper.switch_world(self.name)
        try:
            yield
        finally:
            esper.switch_world(before)

    def close(self) -> None:
        """Delete it. It must have been entered, and left."""
        esper.delete_world(self.name)


@contextmanager
def fresh_world() -> Iterator[str]:
    """A context manager in which an empty esper world is current. Afterward, the one from before is back."""
    with closing(OwnWorld("test")) as world, world.entered():
        yield world.name


def empty_stage(stage: "Stage") -> None:
    """Finish all that a stage is playing, clear its world, and put its clock back to 0."""
    stage.settle()
    esper.clear_database()
    stage.clock.seek(0)
