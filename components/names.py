"""Effects by name, for text files and the command line."""

import inspect
import re
from collections.abc import Iterable, Mapping

from rampfire import components
from rampfire.components import Effect, RampfireError
from rampfire.components.errors import unknown_name


def snake_case(name: str) -> str:
    """
    >>> snake_case("Hexed"), snake_case("SoulFire"), snake_case("EMPShock")
    ('hexed', 'soul_fire', 'emp_shock')
    """
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def effects_by_name(candidates: Iterable[object] = ()) -> dict[str, type[Effect]]:
    """The built-in effects, and any among `candidates`, which win a clash of names."""
    kinds = [it for it in (*vars(components).values(), *candidates) if isinstance(it, type) and issubclass(it, Effect)]
    # A tether needs another entity, which no name can give.
    named = (it for it in kinds if it.describe is not Effect.describe and it is not components.Tether)
    return {snake_case(kind.__name__): kind for kind in named}


def make_effect(name: str, kinds: Mapping[str, type[Effect]]) -> Effect:
    kind = kinds.get(name) or kinds.get(snake_case(name))
    if kind is None:
        raise unknown_name("effect", name, kinds)
    try:
        inspect.signature(kind).bind()
    except TypeError as error:
        raise RampfireError(f"{kind.__name__} needs a default for every field to be used by name: {error}") from None
    return kind()
