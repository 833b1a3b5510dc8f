"""The one error type for bad input."""

from collections.abc import Iterable
from difflib import get_close_matches

MAX_MESSAGE = 4000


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

    >>> print(unknown_name("spell", "fireblal", ["fireball", "heal"]))
    unknown spell 'fireblal'; did you mean 'fireball'?
    """
    nearest = get_close_matches(name.lower(), list(known), n=1, cutoff=0)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    return RampfireError(f"unknown {kind} {name!r}{hint}")
