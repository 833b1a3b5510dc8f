"""The one error type for bad input."""

from collections.abc import Iterable
from difflib import get_close_matches

MAX_MESSAGE = 4000
MOST_LISTED_NAMES = 16


class RampfireError(ValueError):
    """The error that all bad input raises. It is a `ValueError`.

    Args:
        message: What was wrong and, where it can be told, what would be right.
    """

    def __init__(self, message: str) -> None:
        # A message quotes the bad value, which may be a whole array.
        half = MAX_MESSAGE // 2
        super().__init__(f"{message[:half]} ... {message[-half:]}" if len(message) > MAX_MESSAGE else message)


def unknown_name(kind: str, name: str, known: Iterable[str]) -> RampfireError:
    """Make the error for a name that is not among `known`, with the nearest one that is.

    If none is near and they are few, it lists them all.

    >>> print(unknown_name("spell", "fireblal", ["fireball", "heal"]))
    unknown spell 'fireblal'; did you mean 'fireball'?
    >>> print(unknown_name("spell", "doom", ["fireball", "heal"]))
    unknown spell 'doom'; choose from 'fireball', 'heal'
    """
    names = list(dict.fromkeys(known))
    by_lower_case = {it.lower(): it for it in names}
    cutoff = 0.6 if len(names) <= MOST_LISTED_NAMES else 0
    if nearest := get_close_matches(name.lower(), by_lower_case, n=1, cutoff=cutoff):
        hint = f"; did you mean {by_lower_case[nearest[0]]!r}?"
    else:
        hint = f"; choose from {', '.join(map(repr, names))}" if names else ""
    return RampfireError(f"unknown {kind} {name!r}{hint}")
