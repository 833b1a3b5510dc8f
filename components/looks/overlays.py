"""Looks that lay an image over the body, under it or above its head."""

import math
from dataclasses import KW_ONLY, replace
from typing import ClassVar, Self, cast

from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.color import Color, to_unit
from rampfire.components.looks.builder import ART_TILE_PX, Builder, Fit, Kind, Pair, Shape, is_tiny
from rampfire.components.looks.look import BEHIND, Decision, Look, OwnImage, Peers
from rampfire.components.ramp import RampSource
from rampfire.components.record import record

SCREEN_FILLING_SIZE = 6
"""An overlay this many bodies across may fill a screen, and so counts as a flash."""
ICON_PX = 6
"""The height of a lone icon for each 16 pixels of its figure, with its outline."""
ICON_USUAL_PX, ICON_TINY_PX, ICON_MORE_PX = 7, 5, 3
"""On coarse art: a glyph of 5 pixels in an outline, the same with none, and the overflow mark."""
ICON_MOST_SINK_PX = 2
"""How far the row may overlap the head of a figure that floats."""


@record
class Overlay(OwnImage):
    """An image over the body, fitted to the figure's box and kept upright. Its frames loop."""

    image: ImageSource
    _: KW_ONLY
    frame: FrameChoice = "all"
    ramp: RampSource | None = None
    color: Color = "white"
    fps: float | None = None
    """Frames a second. By default it plays at the file's own times, or at 12."""
    most_fps: float = math.inf
    """Slows the file's own times to this rate, where they are faster."""
    size: Pair | None = (1, 1)
    """Its width and height, in body sizes. With `None` it has its own size, in the figure's pixels."""
    offset: Pair = (0, 0)
    opacity: float = 1
    additive: float = 0
    pulse: float = 0
    pulse_hz: float = 1
    behind: bool = False
    on_head: bool = False
    """Whether `offset` counts from the top of the figure's head, so that a halo fits a rat."""
    keeps_shape: bool = False
    """Whether `size` counts in the figure's mean size both ways, so that a round image stays round."""
    icon: ImageSource | None = None
    """The icon that it becomes, first in the row, on a body that has an `Icon` or another such overlay."""

    item_kind: ClassVar[Kind] = Kind.OVERLAY

    @property
    def family(self) -> str:  # type: ignore[override]
        """The icons' family if it has an `icon`, so that it is decided along with them; or else none."""
        return Icon.family if self.icon else ""

    def decision_key(self) -> object:
        return self if self.icon else (type(self), self.behind)

    def decide(self, usual: Decision, peers: Peers) -> Decision:
        if self.icon and len(peers.looks) > 1:
            return _seat(usual._replace(reason="shares the room over the head, so it joins the row of icons"), peers)
        return BEHIND if self.behind else usual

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
        # A mark stands as clear of a low figure as of a square one.
        rise = self.offset[1] * (max(down / height, 1) if self.icon and self.on_head else 1)
        if self.icon and self.on_head and is_tiny(figure):
            # Such art has no outline, so a mark that touched the head would be taken for a part of it.
            rise = max(rise, (size[1] / 2 + 1) / height)
        out.add_item(
            self.item_kind, image, to_unit(self.color), self.opacity, self.additive,
            radius=image.fit if self.size else Fit.ON_GRID, lean=lean, area=area,
            offset=(self.offset[0], rise + 0.5 * self.on_head), pulse=self.pulse, pulse_hz=self.pulse_hz,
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
    """A badge in the row over the body's head.

    The row holds three, two on a figure under 24 pixels, and one under 11. Those that it has no room for share one
    small overflow mark.
    """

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
        return _seat(usual, peers)

    def build(self, out: Builder) -> None:
        _Badge(self, 0, 1).build(out)


def _seat(usual: Decision, peers: Peers) -> Decision:
    """A look's place in the row. Overlays come first, then the highest priorities, and the rest share a mark."""
    wanted = [Icon(it.icon, it.ramp, it.color) if isinstance(it, Overlay) and it.icon else it for it in peers.looks]
    ranked = sorted(range(len(wanted)), key=lambda it: (isinstance(peers.looks[it], Overlay), it), reverse=True)
    icons, own, room = list(dict.fromkeys(wanted[it] for it in ranked)), wanted[peers.place], peers.setting.icon_places
    place, places, overflows = icons.index(own), min(len(icons), room), len(icons) > room
    owner = next(it for it in ranked if wanted[it] == own)
    if place >= room:
        mark = _Badge(Icon("icon_more"), room, room, True) if place == room and owner == peers.place else None
        return usual._replace(stand_in=mark).left_out(f"the row holds {room}, so the overflow mark stands for it")
    if owner != peers.place:
        return Decision(usual.route, f"is the same as that of {peers.effects[owner]}", "merged", _Badge(None, 0, 0))
    return usual._replace(stand_in=_Badge(cast(Icon, own), place, places, overflows))


@record
class _Badge(Look):
    """An icon in its place in the row."""

    shown: Icon | None
    place: int
    places: int
    overflows: bool = False
    """Does the overflow mark follow the last place?"""

    uses_sprite = False
    needs_pass = True

    @property
    def stage(self) -> int:  # type: ignore[override]
        """A stage that puts it in front of every other pass, and of its left neighbor."""
        return 100 + self.place

    def build(self, out: Builder) -> None:
        if icon := self.shown:
            figure, (width, height) = out.figure, out.figure.size
            sides, gap = _icon_sides(figure, self.places, self.overflows), max(round(figure.unit / 2), 1)
            side, span = sides[self.place], sum(sides) + gap * (len(sides) - 1)
            # One that is alone may be wide.
            room = side if len(sides) > 1 else side + 2 * math.ceil(side / 4)
            image = out.image(icon.image, "all", icon.ramp, sizes=((room, side),))
            x, y = sum(sides[: self.place]) + gap * self.place + (side - span) / 2, (height + sides[0]) / 2 + gap
            if not is_tiny(figure):
                # The row rises less than a body that floats, or it would reach the face of the one behind.
                y -= math.ceil(min(max(out.lift * height - figure.unit / 2, 0), gap + ICON_MOST_SINK_PX))
            # It is over the head, as far as it can be without passing the figure's side.
            slack = max(1 - span / width, 0) / 2
            out.add_item(
                Kind.OVERLAY, image, to_unit(icon.color), 1, radius=image.fit, area=(side / width, side / height),
                lean=min(max(figure.head_x, -slack), slack), offset=(x / width, y / height),
            )  # fmt: skip


def _icon_sides(figure: Shape, places: int, overflows: bool) -> list[int]:
    """The size of each icon in a row, and then of its overflow mark. The row is about as wide as the figure's tile."""
    side = int(min(ICON_PX * figure.unit + 0.5, ART_TILE_PX * figure.unit / places)) | 1
    side = ICON_TINY_PX if is_tiny(figure) else max(side, ICON_USUAL_PX)
    return [side] * places + [max(side // 2 | 1, ICON_MORE_PX)] * overflows
