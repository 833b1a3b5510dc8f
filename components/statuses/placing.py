"""Where several statuses put their looks, so as to leave the figure's face clear."""

from dataclasses import replace

from rampfire.components import looks
from rampfire.components.color import Color
from rampfire.components.looks.builder import SMALL_PX, Builder, is_tiny
from rampfire.components.record import record


@record
class Trimming(looks.Emitter):
    """Particles that a small figure goes without, since there they would be mere specks."""

    least_px: int = SMALL_PX
    """The least figure that has them, by its longer side."""

    def build(self, out: Builder) -> None:
        if max(out.figure.size) >= self.least_px:
            looks.Emitter.build(self, out)


@record
class Sparse(looks.Emitter):
    """Particles of which a tiny figure has half as many, since there they would run together."""

    def build(self, out: Builder) -> None:
        looks.Emitter.build(replace(self, count=-(-self.count // 2)) if is_tiny(out.figure) else self, out)


@record
class Scattering(looks.Overlay):
    """An overlay of specks that is wider on a tiny figure, so that they keep clear of it."""

    def build(self, out: Builder) -> None:
        width, height = self.size or (1, 1)
        looks.Overlay.build(replace(self, size=(1.3 * width, height)) if is_tiny(out.figure) else self, out)


@record
class Underfoot(looks.Decal):
    """A decal round the feet. It is flatter and lower under a tiny figure, whose legs would be lost in it."""

    least_px: int = 0
    """The least figure that has it, by its longer side."""

    def build(self, out: Builder) -> None:
        if max(out.figure.size) >= self.least_px:
            flat = replace(self, size=self.size and (self.size[0], 0.4), offset=(0, -0.6))
            looks.Decal.build(flat if is_tiny(out.figure) else self, out)


def on_the_ground(
    image: str, color: Color, *, fps: float | None = None, width: float = 1.4, depth: float = 0.5
) -> Underfoot:
    """A decal round the feet, as round under a rat as under a man."""
    return Underfoot(image, color=color, fps=fps, size=(width, depth), offset=(0, -0.45), keeps_shape=True)


def on_both_sides(right: looks.Emitter) -> tuple[looks.Emitter, looks.Emitter]:
    """An emitter on the figure's right and its mirror image, whose particles go slower so as to be out of step."""
    (x, y), (speed_x, speed_y), slower = right.offset, right.velocity, 1.2
    return right, replace(
        right,
        offset=(-x, y),
        life_seconds=right.life_seconds * slower,
        velocity=(-speed_x / slower, speed_y / slower),
        acceleration=(-right.acceleration[0] / slower**2, right.acceleration[1] / slower**2),
    )
