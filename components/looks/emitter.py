"""The look that throws particles."""

from dataclasses import KW_ONLY

from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.color import Color, to_unit
from rampfire.components.looks.builder import Builder, Fit, Kind, Pair
from rampfire.components.looks.look import OwnImage
from rampfire.components.ramp import RampSource
from rampfire.components.record import record


@record
class Emitter(OwnImage):
    """A stream of particles. Each is born in `area`, thrown, and born again when its life is over.

    They move with their body, unless the emitter `stays`.
    """

    _: KW_ONLY
    count: int = 8
    """How many particles there are at a time, up to 10,000."""
    life_seconds: float = 0.8
    """How long each one lives."""
    image: ImageSource = "solid"
    frame: FrameChoice = "all"
    """The frames that a particle goes through, once in its life."""
    ramp: RampSource | None = None
    """The ramp that a particle runs down as it ages, from the bright end."""
    color: Color = "white"
    size_px: Pair = (2, 0)
    """A particle's size in world pixels, at birth and at death."""
    area: Pair = (0.8, 0.8)
    """The width and height of the box that they are born in, in body sizes."""
    offset: Pair = (0, 0)
    velocity: Pair = (0, 0.6)
    """Right and up, in body sizes a second."""
    spread: Pair = (0.2, 0.2)
    """The most by which a particle's velocity differs from `velocity`."""
    acceleration: Pair = (0, 0)
    """Right and up, in body sizes a second, each second."""
    opacity: float = 1
    additive: float = 0
    behind: bool = False
    on_head: bool = False
    grows: bool = False
    """Whether `size_px` is for a figure of 16 pixels, and keeps its proportion on any other."""
    once: bool = False
    """Whether all are born as the effect begins, and never again."""
    stays: bool = False
    """Whether each stays where it was born as the body moves on, which makes a trail."""

    @property
    def leaves_trail(self) -> bool:  # type: ignore[override]
        return self.stays and not self.once

    def build(self, out: Builder) -> None:
        unit = out.figure.unit if self.grows else 1
        first, last = self.size_px[0] * unit, self.size_px[1] * unit
        sizes = ((round(first),) * 2, (round(last),) * 2) if self.grows else ()
        # Any even rate will do, since a particle goes through its frames by its age.
        image = out.image(self.image, self.frame, self.ramp, 1, sizes=sizes)
        kind = Kind.SPARKS if self.once else Kind.TRAIL if self.stays else Kind.PARTICLES
        out.add_item(
            kind, image, to_unit(self.color), self.opacity, self.additive,
            count=self.count, hz=1 / self.life_seconds, radius=image.fit or Fit(self.grows), size_px=(first, last),
            lean=out.figure.head_x * self.on_head, offset=(self.offset[0], self.offset[1] + 0.5 * self.on_head),
            area=self.area, velocity=self.velocity, acceleration=self.acceleration, spread=self.spread,
        )  # fmt: skip
