"""The images of the built-in statuses, drawn to size in grays, as pixel art or as smooth art."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from rampfire.systems.assets.drawings import falling, ground, light, vines, worn
from rampfire.systems.assets.drawings.canvas import Canvas
from rampfire.systems.assets.drawings.emblems import LEAST_PX, USUAL_PX, draw_emblem, emblems
from rampfire.systems.assets.picture import Picture

__all__ = ["DRAWINGS", "draw"]

OUTLINE_SHARE = 1 / 70
"""The thickness of a smooth prop's outline, as a share of its longer side."""


class _Prop(NamedTuple):
    """A drawing that fills whatever size it is given."""

    paint: Callable[[Canvas], None]
    usual_size: tuple[int, int]
    frames: int = 1


_PROPS = {
    "brackets": _Prop(worn.brackets, (22, 22), 5),
    "dial": _Prop(ground.dial, (22, 8), 12),
    "disc": _Prop(worn.disc, (22, 22)),
    "flakes": _Prop(falling.flakes, (22, 16), 12),
    "nimbus": _Prop(light.nimbus, (10, 4)),
    "oval": _Prop(ground.oval, (16, 5)),
    "plinth": _Prop(ground.plinth, (18, 7)),
    "puddle": _Prop(ground.puddle, (20, 6)),
    "queries": _Prop(worn.queries, (18, 10), 8),
    "rays": _Prop(light.rays, (24, 24), 6),
    "ripple": _Prop(ground.ripple, (22, 8), 4),
    "runes": _Prop(ground.runes, (24, 10), 4),
    "shell": _Prop(worn.shell, (22, 22), 8),
    "snore": _Prop(worn.snore, (13, 11), 8),
    "snowfall": _Prop(falling.snowfall, (22, 22), 12),
    "stars": _Prop(worn.stars, (20, 10), 6),
    "streaks": _Prop(worn.streaks, (24, 12), 6),
    "vines": _Prop(vines.vines, (18, 12), 2),
    "wake": _Prop(ground.wake, (22, 8), 4),
    "web": _Prop(ground.web, (22, 8)),
    "whirl": _Prop(ground.whirl, (16, 6), 6),
}


class _UsualSizes(Mapping[str, tuple[int, int]]):
    """A mapping that reads the emblems' files only when it is first used."""

    def __getitem__(self, name: str) -> tuple[int, int]:
        if name in _PROPS:
            return _PROPS[name].usual_size
        emblem = emblems()[name]
        height = USUAL_PX if emblem.outlined else USUAL_PX - 2
        return round(height * max(emblem.aspect, 1)), height

    def __iter__(self) -> Iterator[str]:
        return iter((*_PROPS, *emblems()))

    def __len__(self) -> int:
        return len(_PROPS) + len(emblems())


DRAWINGS: Mapping[str, tuple[int, int]] = _UsualSizes()
"""The name of each drawing, with the width and height at which it suits a figure of 16 pixels."""


def draw(name: str, width: int, height: int, is_smooth: bool) -> Picture:
    """One of the `DRAWINGS`, as one frame or an even loop whose length is the same at every size.

    A prop fills the size, in pixels. An emblem keeps its proportions, and is never too small to read.
    """
    if name not in _PROPS:
        return draw_emblem(name, width, height, is_smooth)
    prop, width, height = _PROPS[name], max(width, LEAST_PX), max(height, LEAST_PX)
    canvas = Canvas(width, height, prop.frames, is_smooth, OUTLINE_SHARE * max(width, height))
    prop.paint(canvas)
    return canvas.picture()
