"""Colors as users write them: tuples, arcade colors, CSS names or #rrggbb."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PIL import ImageColor

from rampfire.components import checks
from rampfire.components.errors import RampfireError, unknown_name

Color = str | Sequence[int]
"""A color: a CSS name, "#rrggbb", "#rrggbbaa", three or four bytes, or an arcade color."""
Rgba = tuple[int, int, int, int]


def to_rgba(color: Color) -> Rgba:
    """The color as four bytes with straight alpha.

    >>> to_rgba("gold"), to_rgba((1, 2, 3))
    ((255, 215, 0, 255), (1, 2, 3, 255))
    """
    if isinstance(color, str):
        return _parse(color)
    if not hasattr(color, "__len__") or len(color) not in (3, 4):
        raise RampfireError(f"a color is a CSS name, #rrggbb or three or four bytes, not {color!r}")
    red, green, blue, alpha, *_ = (checks.whole("a color's channel", part, 0, 255) for part in (*color, 255))
    return red, green, blue, alpha


def to_unit(color: Color) -> tuple[float, float, float, float]:
    """The color as four numbers from 0 to 1."""
    return _parse_unit(color) if isinstance(color, str) else _unit(to_rgba(color))


def checked_color(name: str, color: Color) -> Color:
    """The color in an immutable form. Text stays text, so that it reads back as it was written."""
    if isinstance(color, tuple) and 2 < len(color) < 5:
        # `bytes` checks the channels ten times as fast as `to_rgba`, which is left to say what is wrong.
        try:
            return tuple(bytes(color))
        except (TypeError, ValueError):
            pass
    try:
        rgba = to_rgba(color)
    except RampfireError as error:
        raise RampfireError(f"{name}: {error}") from None
    return color if isinstance(color, str) else rgba[: len(color)]


def _unit(rgba: Rgba) -> tuple[float, float, float, float]:
    red, green, blue, alpha = rgba
    return red / 255, green / 255, blue / 255, alpha / 255


@lru_cache(maxsize=1024)
def _parse_unit(text: str) -> tuple[float, float, float, float]:
    return _unit(_parse(text))


@lru_cache(maxsize=1024)
def _parse(text: str) -> Rgba:
    try:
        channels = ImageColor.getrgb(text.strip())
    except ValueError:
        if re.fullmatch("#.*|[0-9a-fA-F]{6,8}", text):
            raise RampfireError(f"{text!r} is not a color: write #rrggbb or #rrggbbaa") from None
        raise unknown_name("color", text, ImageColor.colormap) from None
    return to_rgba(channels)
