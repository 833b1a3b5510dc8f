"""Range checks. Each takes the name to blame and a value, and returns the value that is safe to keep."""

import math
import operator
from collections.abc import Callable
from typing import Any

from rampfire.components.errors import RampfireError

_PLAIN = (float, int)


def number(name: str, value: Any, least: float = -math.inf, most: float = math.inf) -> float:
    try:
        if math.isfinite(value) and least <= value <= most:
            return value if type(value) is int else float(value)
    except (TypeError, OverflowError):
        pass
    raise RampfireError(f"{name} must be a finite number{_bounds(least, most)}, not {value!r}")


def whole(name: str, value: Any, least: float = -math.inf, most: float = math.inf) -> int:
    try:
        if least <= operator.index(value) <= most:
            return int(value)
    except TypeError:
        pass
    raise RampfireError(f"{name} must be a whole number{_bounds(least, most)}, not {value!r}")


def not_negative(name: str, value: Any) -> float:
    return value if type(value) is float and 0 <= value < math.inf else number(name, value, 0)


def fraction(name: str, value: Any) -> float:
    return value if type(value) is float and 0 <= value <= 1 else number(name, value, 0, 1)


def pair(name: str, value: Any, least: float = -math.inf, most: float = math.inf) -> tuple[float, float]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise RampfireError(f"{name} must be a pair of numbers, not {value!r}") from None
    # Only a finite number less itself is 0.
    is_plain = type(first) in _PLAIN and type(second) in _PLAIN and first - first == second - second == 0
    if is_plain and least <= first <= most and least <= second <= most:
        return value if type(value) is tuple else (first, second)
    return number(name, first, least, most), number(name, second, least, most)


def whole_pair(name: str, value: Any, least: float = -math.inf, most: float = math.inf) -> tuple[int, int]:
    first, second = pair(name, value, least, most)
    if first % 1 or second % 1:
        raise RampfireError(f"{name} must be a pair of whole numbers, not {value!r}")
    return int(first), int(second)


def one_of(name: str, value: Any, choices: tuple[Any, ...]) -> Any:
    if not any(value is it or (isinstance(value, str) and value == it) for it in choices):
        raise RampfireError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")
    return value


def between(least: float, most: float = math.inf) -> Callable[[str, Any], float]:
    """A check for a number in this range."""
    return lambda name, value: (
        value if type(value) is float and least <= value < most else number(name, value, least, most)
    )


def whole_between(least: float, most: float = math.inf) -> Callable[[str, Any], int]:
    """A check for a whole number in this range."""
    return lambda name, value: (
        value if type(value) is int and least <= value <= most else whole(name, value, least, most)
    )


def _bounds(least: float, most: float) -> str:
    if most < math.inf:
        return f" from {least} to {most}"
    return f" of {least} or more" if least > -math.inf else ""
