"""Reads the `--set` options that give a cue's fields."""

from collections.abc import Iterable
from typing import Any

from rampfire.components import RampfireError
from rampfire.tools.studio.controls import parse


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """The value of each FIELD=VALUE, as a Python literal or else as text.

    >>> read_settings(["at=7,4", "ramp=ice"])
    {'at': (7, 4), 'ramp': 'ice'}
    """
    values = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise RampfireError(f"--set takes FIELD=VALUE, not {setting!r}")
        values[name.strip()] = parse(value)
    return values
