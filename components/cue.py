"""The base class of every cue, and the checks of the built-in ones' fields."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar

import numpy as np

from rampfire.components import checks
from rampfire.components.body import Sprite
from rampfire.components.burst_style import BurstStyle
from rampfire.components.clips import checked_image
from rampfire.components.color import checked_color
from rampfire.components.effect import Effect
from rampfire.components.errors import RampfireError
from rampfire.components.font import Font
from rampfire.components.looks.look import MAX_LIGHT_TILES
from rampfire.components.ramp import required_ramp
from rampfire.components.record import Record
from rampfire.components.tracking import Check

Spot = tuple[float, float]
"""A tile's (x, y)."""
Place = int | Spot
"""An entity, or a tile's (x, y)."""
MAX_TEXT = 40
MAX_SHAPE_TILES = 1024
"""The most tiles across, or up, a shape."""
MAX_PATH = 1024
_FARTHEST = 1 << 20


def checked_tiles(name: str, tiles: Any) -> tuple[tuple[int, int], ...]:
    """Any collection of (x, y), or a mask indexed [y, x], as a tuple of them."""
    try:
        if isinstance(tiles, np.ndarray) and tiles.dtype == bool and tiles.ndim == 2:
            tiles = np.argwhere(tiles)[:, ::-1]
        spots = np.array(tiles if isinstance(tiles, np.ndarray) else list(tiles), float)
        spots = spots.reshape(0, 2) if not spots.size else spots
        if spots.ndim != 2 or spots.shape[1] != 2 or not (np.abs(spots) < _FARTHEST).all():
            raise ValueError
    except (TypeError, ValueError):
        raise RampfireError(f"{name} must be a list of tiles, each an (x, y), or a mask of bools") from None
    if len(spots) and np.ptp(spots, axis=0).max() >= MAX_SHAPE_TILES:
        raise RampfireError(f"{name} may span {MAX_SHAPE_TILES} tiles each way")
    return tuple(map(tuple, np.floor(spots + 0.5).astype(int).tolist()))


def _tile(name: str, tile: Any) -> Spot:
    return checks.pair(name, tile, -_FARTHEST, _FARTHEST)


def _place(name: str, place: Any) -> Place:
    if type(place) is int and place > 0:
        return place
    if isinstance(place, str) or not (hasattr(place, "__len__") or isinstance(place, Integral)):
        raise RampfireError(f"{name} must be an entity or a tile such as (3, 4), not {place!r}")
    return _tile(name, place) if hasattr(place, "__len__") else checks.whole(f"{name}, an entity,", place, 1)


def _path(name: str, path: Any) -> tuple[Place, ...]:
    if not isinstance(path, list | tuple | np.ndarray) or len(path) > MAX_PATH:
        raise RampfireError(f"{name} must be a list of up to {MAX_PATH} places, not {path!r}")
    return tuple(_place(f"{name}[{at}]", it) for at, it in enumerate(path))


def _effects(name: str, effects: Any) -> tuple[Effect, ...]:
    effects = effects if isinstance(effects, list | tuple) else [effects]
    return tuple(copy(_is_effect(f"{name}[{at}]", it)) for at, it in enumerate(effects))


def _sprite(name: str, sprite: Any) -> Sprite:
    """A copy, so that the cue stays as it was made."""
    return copy(sprite) if isinstance(sprite, Sprite) else Sprite(checked_image(name, sprite))


def _must_be(what: str, is_so: Callable[[Any], bool]) -> Check:
    def check(name: str, value: Any) -> Any:
        if not is_so(value):
            raise RampfireError(f"{name} must be {what}, not {value!r}")
        return value

    return check


def one_of(*choices: str) -> Check:
    """A check for one of these words."""
    return lambda name, value: checks.one_of(name, value, choices)


_is_effect = _must_be("an effect, such as Burning()", lambda it: isinstance(it, Effect))


@dataclass(frozen=True)
class Cue(Record):
    """The base class of every cue: a report of one thing that happened, for the timeline to show.

    To make your own, subclass it as a frozen dataclass and write `describe`. The built-in cues share these field names:

    Other Parameters:
        entity: The entity that it is about.
        source: The entity or the tile that it comes from.
        target: The entity or the tile that it is aimed at.
        at: The entity or the tile where it happens.
        seconds: How long it takes.
        speed: How fast it travels, in tiles a second.
        radius: How far it reaches, in tiles, up to 16.
        color: Its color.
        ramp: The ramp that it is colored by.
        style: "burst", "blow", "crumble", "ash", "ice", "fade" or a `BurstStyle`.
        shard_px: The side of a shard, in the sprite's own pixels. By default its style says.
        font: The font of its number. By default the built-in one.
    """

    field_checks: ClassVar[Mapping[str, Check]] = {
        "entity": checks.whole_between(1),
        **dict.fromkeys(("source", "target", "at", "origin"), _place),
        **dict.fromkeys(("start", "to"), _tile),
        **dict.fromkeys(("seconds", "hop", "arc", "strength"), checks.between(0, 600)),
        **dict.fromkeys(("impact", "fade"), checks.fraction),
        "path": _path,
        "tiles": checked_tiles,
        "sprite": _sprite,
        "speed": checks.between(0.01),
        "radius": checks.between(0, MAX_LIGHT_TILES),
        "scale": lambda name, scales: checks.pair(name, scales, 0, 4096),
        **dict.fromkeys(("amount", "spin"), checks.number),
        "count": checks.whole_between(0, 1000),
        "shard_px": checks.whole_between(1),
        "style": _must_be("a style's name or a BurstStyle", lambda it: isinstance(it, str | BurstStyle)),
        "color": checked_color,
        "ramp": required_ramp,
        **dict.fromkeys(("image", "shape"), checked_image),
        "font": _must_be("a Font", lambda it: isinstance(it, Font)),
        "text": _must_be(f"a number, or text of up to {MAX_TEXT} characters", lambda it: len(str(it)) <= MAX_TEXT),
        "effect": _is_effect,
        "effects": _effects,
        "kind": _must_be(
            "an effect's class, such as Burning", lambda it: isinstance(it, type) and issubclass(it, Effect)
        ),
        "clip": _must_be("a clip's name", lambda it: isinstance(it, str)),
        "function": _must_be("a function", callable),
    }

    def __init_subclass__(cls) -> None:
        """A user's own fields mean what the user says, whatever their names, so only inherited ones are checked."""
        if not cls.__module__.startswith("rampfire.components.") and "field_checks" not in vars(cls):
            inherited = getattr(cls, "__dataclass_fields__", {})
            cls.field_checks = {name: it for name, it in cls.field_checks.items() if name in inherited}

    def describe(self) -> Sequence["Cue"]:
        """Return the cues that show this one, as if each were handed to `play`. A built-in cue may list itself."""
        return (self,)
