"""The settings that a shader or a kind of transition takes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rampfire.components import RampfireError, unknown_name
from rampfire.components.tracking import Check


class Option(NamedTuple):
    """One setting: its default, and the check that any value for it must pass."""

    default: Any
    check: Check


def checked_options(owner: str, declared: Mapping[str, Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """A checked value for each declared option: the one given, or its default. `owner` is what errors call it."""
    for name in given.keys() - declared.keys():
        if not declared:
            raise RampfireError(f"{owner} has no options, but was given {name!r}")
        raise unknown_name(f"option of {owner}", name, declared)
    return {name: check(f"{name} of {owner}", given.get(name, default)) for name, (default, check) in declared.items()}
