"""Looks that lay an image over the body, under it or above its head."""

import math
from dataclasses import KW_ONLY, replace
from typing import ClassVar, Self

from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.color import Color, to_unit
from rampfire.components.looks.builder import ART_TILE_PX, Builder, Fit, Kind, Pair
from rampfire.components.looks.look import BEHIND, Decision, Look, OwnImage, Peers
from rampfire.components.ramp import RampSource
from rampfire.components.record import record

SCREEN_FILLING_SIZE = 6
"""An overlay this many bodies across may fill a screen, and so counts as a flash."""
ICON_PLACES = 3
ICON_PX = 6
"""The height of an icon for each 16 pixels of its figure, with its outline."""
ICON_USUAL_PX, ICON_SMALL_PX, ICON_TINY_PX = 7, 5, 3
"""On coarse art: a glyph of 5 pixels in an outline, one of 3 in an outline, and one of 3 with none."""
ICON_SINK_PX = 3
"""How far the row overlaps the head of a figure of 16 pixels. On a smaller one it is much less."""


@record
class Overlay(OwnImage):
    """An image whose frames loop, fitted to the figure's box and kept upright."""

    image: ImageSource
    _: KW_ONLY
    frame: FrameChoice = "all"
    ramp: RampSource | None = None
    color: Color = "white"
    fps: float | None = None
    """By default the file's own times, or 12."""
    most_fps: float = math.inf
    size: Pair | None = (1, 1)
    """With `None` it has its own size, in the figure's pixels."""
    offset: Pair = (0, 0)
    opacity: float = 1
    additive: float = 0
    pulse: float = 0
    pulse_hz: float = 1
    behind: bool = False
    on_head: bool = False
    """`offset` counts from the top of the figure's head, so that a halo fits a rat."""
    keeps_shape: bool = False
    """`size` counts in the figure's mean size both ways, and not in its width and its height."""

    item_kind: ClassVar[Kind] = Kind.OVERLAY

    def calmed(self, is_still: bool, most_hz: float) -> Self:
        look, (width, height) = replace(self, pulse=0) if is_still else self, self.size or (1, 1)
        if width < SCREEN_FILLING_SIZE > height:
            return look
        # A flash is two changes of frame.
        return replace(look, pulse_hz=min(self.pulse_hz, most_hz), most_fps=min(self.most_fps, 2 * most_hz))

    def build(self, out: Builder) -> None:
        figure, (width, height) = out.figure, out.figure.size
        across, down = (figure.unit * ART_TILE_PX,) * 2 if self.keeps_shape else figure.size
        area = (self.size[0] * across / width, self.size[1] * down / height) if self.size else (0, 0)
        # As much wider on the left as on the right.
        size = max(width + 2 * round((area[0] - 1) * width / 2), 1), max(round(area[1] * height), 1)
        image = out.image(self.image, self.frame, self.ramp, self.fps, self.most_fps, (size,) if self.size else ())
        lean = figure.head_x if self.on_head else figure.feet_x if self.item_kind is Kind.DECAL else 0
        out.add_item(
            self.item_kind, image, to_unit(self.color), self.opacity, self.additive,
            radius=image.fit if self.size else Fit.ON_GRID, lean=lean, area=area,
            offset=(self.offset[0], self.offset[1] + 0.5 * self.on_head), pulse=self.pulse, pulse_hz=self.pulse_hz,
        )  # fmt: skip


@record
class Decal(Overlay):
    """An overlay on the ground: under every body, in its light, and left there by any `Motion`."""

    _: KW_ONLY
    size: Pair | None = (1, 0.4)
    offset: Pair = (0, -0.4)
    behind: bool = True

    item_kind = Kind.DECAL

    def decide(self, usual: Decision, peers: Peers) -> Decision:
        return BEHIND


@record
class Icon(Look):
    """A badge in the row over the body's head. Those that the row has no room for share one mark."""

    image: ImageSource
    ramp: RampSource | None = None
    color: Color = "white"

    uses_sprite = False
    needs_pass = True
    is_quiet = True
    family = "icon"

    def decision_key(self) -> object:
        return self

    def decide(self, usual: Decision, peers: Peers) -> Decision:
        """The highest priorities get the places. If any is left over, the last place goes to the overflow mark."""
        room = ICON_PLACES - peers.setting.is_tiny
        icons = list(dict.fromkeys(reversed(peers.looks)))
        place, places = icons.index(self), min(len(icons), room)
        owner = max(index for index, icon in enumerate(peers.looks) if icon == self)
        if len(icons) > room and place >= room - 1:
            is_first_left_out = place == room - 1 and owner == peers.place
            usual = usual._replace(stand_in=_Badge(Icon("icon_more"), place, places) if is_first_left_out else None)
            return usual.left_out(f"the row has {room} places, so the overflow mark stands for it")
        if owner != peers.place:
            return Decision(usual.route, f"is the same as that of {peers.effects[owner]}", "merged", _Badge(None, 0, 0))
        return usual._replace(stand_in=_Badge(self, place, places))

    def build(self, out: Builder) -> None:
        _Badge(self, 0, 1).build(out)


@record
class _Badge(Look):
    """An icon in its place in the row."""

    icon: Icon | None
    place: int
    places: int

    uses_sprite = False
    needs_pass = True

    @property
    def stage(self) -> int:  # type: ignore[override]
        """In front of every other pass, and of its left neighbor."""
        return 100 + self.place

    def build(self, out: Builder) -> None:
        if icon := self.icon:
            (width, height), unit = out.figure.size, out.figure.unit
            sides = _icon_sides(unit, self.places)
            side, is_tiny = sides[self.place], sides[0] == ICON_TINY_PX
            # One that is alone may be wide.
            room = side if self.places > 1 else side + 2 * math.ceil(side / 4)
            image = out.image(icon.image, "all", icon.ramp, sizes=((room, side),))
            # Neighbors share a pixel of outline, or with none they stand a pixel apart.
            gap = 1 if is_tiny else -1
            x = sum(sides[: self.place]) + gap * self.place + (side - sum(sides) - gap * (self.places - 1)) / 2
            # The row sits low, so as to keep out of the tile behind. With no outline, it must clear the head.
            y = (height + sides[0]) / 2 - (-1 if is_tiny else round(ICON_SINK_PX * min(unit**3, unit**0.25)))
            out.add_item(
                Kind.OVERLAY, image, to_unit(icon.color), 1, radius=image.fit, area=(side / width, side / height),
                lean=out.figure.head_x * (self.places == 1), offset=(x / width, y / height),
            )  # fmt: skip


def _icon_sides(unit: float, places: int) -> list[int]:
    """The size of each icon in a row, which is no wider than its figure's tile. Only the first may be larger."""
    if ICON_PX * unit < ICON_USUAL_PX / 2:
        return [ICON_TINY_PX] * places
    side = max(int(ICON_PX * unit + 0.5) | 1, ICON_USUAL_PX)
    if places * (side - 1) < max(unit, 1) * ART_TILE_PX + 1:
        return [side] * places
    smaller = int(unit * ART_TILE_PX / places) | 1
    return [smaller] * places if smaller >= ICON_USUAL_PX else [ICON_USUAL_PX, *[ICON_SMALL_PX] * (places - 1)]
