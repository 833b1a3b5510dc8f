"""Looks that are not part of the figure: a bar beside it, and a tether to another."""

from dataclasses import KW_ONLY, replace

from rampfire.components.color import Color, to_unit
from rampfire.components.looks.builder import Builder, Fit, Kind
from rampfire.components.looks.look import Look
from rampfire.components.ramp import RampSource
from rampfire.components.record import record

BAR_PX, LEAST_BAR_PX = 13, 6
"""Its width under a figure of 16 pixels, and under any."""
BEADS = 160
"""The most that a tether is made of. They close up into a line for as far as ten tiles."""


@record
class Bar(Look):
    """A gauge under the figure's feet, drawn on its pixel grid."""

    amount: float
    """How full it is, from 0 to 1."""
    color: Color = "#7ce05c"
    _: KW_ONLY
    on_head: bool = False
    place: int = 0
    """Among several bars, how many come between it and the figure."""

    uses_sprite = False
    needs_pass = True
    is_quiet = True
    stage = 90

    def build(self, out: Builder) -> None:
        (width, height), unit, solid = out.figure.size, out.figure.unit, out.image("solid", None, None)
        thick, edge = max(round(1.5 * unit), 1), max(round(0.5 * unit), 1)
        across = max(round(BAR_PX * unit), LEAST_BAR_PX)
        across += (across - width) % 2
        # Never empty while any is left, nor full while any is gone.
        filled = self.amount * across
        filled = min(max(round(filled), self.amount > 0), across - (self.amount < 1))
        y = (height + thick) / 2 + self.place * (thick + edge) + edge * self.on_head
        for color, x, size in (
            ((0.06, 0.04, 0.1, 0.9), 0.0, (across + 2 * edge, thick + 2 * edge)),
            (to_unit(self.color), (filled - across) / 2, (filled, thick)),
        ):
            offset, area = (x / width, y / height * (1 if self.on_head else -1)), (size[0] / width, size[1] / height)
            out.add_item(Kind.OVERLAY, solid, color, 1, radius=Fit.SNAPPED, offset=offset, area=area)


@record
class Tether(Look):
    """A wavering line from the figure to that of another entity. It shows while both are in sight."""

    to: int
    """The other entity."""
    ramp: RampSource = "holy"
    _: KW_ONLY
    width: float = 2
    """Its width in pixels on a figure of 16 pixels. It keeps its proportion on any other."""
    flow: float = 4
    """How fast pulses run along it to the other entity, in tiles a second. A negative flow runs from it."""
    waver: float = 0.12
    """How far it wavers, in body sizes."""
    sag: float = 0
    """How far it sags, in body sizes."""
    opacity: float = 1
    additive: float = 0.3

    uses_sprite = False
    needs_pass = True

    def calmed(self, is_still: bool, most_hz: float) -> "Tether":
        return replace(self, waver=0) if is_still else self

    def build(self, out: Builder) -> None:
        if (other := out.body_of(self.to)) >= 0:
            side = max(round(self.width * out.figure.unit), 1)
            bead = out.image("solid", "all", self.ramp, 1, sizes=((side, side), (side, side)))
            out.add_item(
                Kind.TETHER, bead, (1, 1, 1, 1), self.opacity, self.additive, count=BEADS, hz=self.flow / 2,
                radius=Fit.ON_GRID, phase=other, spread=(self.waver, self.sag),
            )  # fmt: skip
