"""The look that bends a figure without taking it off its pixel grid."""

import math
from copy import copy
from typing import Self

from rampfire.components import checks
from rampfire.components.looks.builder import Builder
from rampfire.components.looks.look import MAX_MARGIN_PX
from rampfire.components.looks.shader import Shader

MOST_BEND = 0.5


class Posture(Shader):
    """Leans and lowers the figure above its feet, by sliding and dropping whole rows of its pixels.

    Pixel art stays crisp. What the body wears stays where it is.

    Args:
        lean: How far its head is ahead of its feet, in body sizes, up to 0.5.
        squash: How much lower it is, in body sizes, up to 0.5.
        rock: The most by which `lean` comes and goes.
        throb: The most by which `squash` comes and goes.
    """

    # It bends what other shaders have drawn.
    stage = 3

    def __init__(self, *, lean: float = 0, squash: float = 0, rock: float = 0, throb: float = 0, hz: float = 1) -> None:
        given = {"lean": lean, "squash": squash, "rock": rock, "throb": throb}
        bends = {name: checks.number(f"Posture.{name}", it, -MOST_BEND, MOST_BEND) for name, it in given.items()}
        super().__init__("posture", 1, **bends, hz=checks.number("Posture.hz", hz, 0, 240))

    def calmed(self, is_still: bool, most_hz: float) -> Self:
        if not is_still:
            return self
        still = copy(self)
        vars(still)["values"] = tuple((name, 0 if name in ("rock", "throb") else it) for name, it in self.values)
        return still

    def build(self, out: Builder) -> None:
        values = dict(self.values)
        reach = max(abs(values["lean"]) + abs(values["rock"]), abs(values["throb"]) - values["squash"])
        margin = min(math.ceil(reach * max(out.figure.size)) + self.margin, MAX_MARGIN_PX)
        if out.figure.faces == "left":
            values["lean"] *= -1
        out.shade(self.source, margin, tuple(values.items()))
