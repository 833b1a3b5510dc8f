"""The test kit. For its fixtures, put `pytest_plugins = ["rampfire.tools.testing.plugin"]` in your conftest.py.

Nothing here imports arcade until it draws.
"""

from rampfire.tools.cue_room.room import Room
from rampfire.tools.testing.breach import Breach
from rampfire.tools.testing.frames import assert_same, compare_with_reference, frame, step
from rampfire.tools.testing.laws import broken_laws, check_laws
from rampfire.tools.worlds import fresh_world

__all__ = [
    "Breach",
    "Room",
    "assert_same",
    "broken_laws",
    "check_laws",
    "compare_with_reference",
    "frame",
    "fresh_world",
    "step",
]
