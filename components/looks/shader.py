"""Looks that redraw the sprite in GLSL."""

import math
import os
from dataclasses import dataclass
from typing import Any

from rampfire.components import checks
from rampfire.components.color import Color, checked_color
from rampfire.components.errors import RampfireError
from rampfire.components.looks.builder import Builder
from rampfire.components.looks.look import MAX_MARGIN_PX, Look


@dataclass(frozen=True, init=False)
class Shader(Look):
    """Redraws the sprite with one GLSL function of yours, `vec4 look(vec2 px)`."""

    source: str | os.PathLike[str]
    """A file, the GLSL itself, or a built-in shader's name."""
    margin: int
    """How many of the sprite's pixels it may paint beyond the figure, up to 64."""
    values: tuple[tuple[str, Any], ...]
    """The values of its uniforms, by name."""

    uses_sprite = True
    needs_pass = False
    stage = 2

    def __init__(self, source: str | os.PathLike[str], margin: int = 0, **values: Any) -> None:
        if not isinstance(source, str | os.PathLike):
            raise RampfireError(f"Shader.source must be a path, GLSL text or a built-in name, not {source!r}")
        frozen = tuple((name, tuple(value) if isinstance(value, list) else value) for name, value in values.items())
        vars(self).update(source=source, margin=margin, values=frozen)
        self.__post_init__()

    def build(self, out: Builder) -> None:
        out.shade(self.source, self.margin, self.values)


class FittedShader(Shader):
    """A shader that is told of its figure. Its `margin` is for one of 16 pixels, and grows with it.

    Its uniform `lean` is set to how far the head and the feet are from the figure's middle, in its widths.
    """

    def build(self, out: Builder) -> None:
        figure = out.figure
        margin = min(math.ceil(self.margin * figure.unit), MAX_MARGIN_PX)
        out.shade(self.source, margin, (*self.values, ("lean", (figure.head_x, figure.feet_x))))


class Dissolve(Shader):
    """Eats holes in the sprite, behind a glowing edge.

    Args:
        amount: The share of the sprite that is gone, from 0 to 1.
        color: The color of the edge.
    """

    def __init__(self, amount: float = 0.5, color: Color = "#ff9030") -> None:
        amount, color = checks.fraction("Dissolve.amount", amount), checked_color("Dissolve.color", color)
        super().__init__("dissolve", amount=amount, color=color)
