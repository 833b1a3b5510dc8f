"""What a look's `build` is handed: one body's rows of the draw plan, to add to."""

import math
from collections.abc import Sequence
from enum import IntEnum
from os import PathLike
from typing import Any, NamedTuple, Protocol

from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.ramp import RampSource

Pair = tuple[float, float]
"""Two numbers: across, and up."""
ART_TILE_PX = 16
"""The size of the body that the built-in art is drawn for."""
TINY_PX, SMALL_PX = 11, 24
"""A figure under the first has no pixel to spare for outlines, and one under the second has few for detail."""


class Kind(IntEnum):
    """How the vertex shader turns an item into triangles."""

    SPRITE = 0
    """The body's own image: one quad, or its shards while it is scattered."""
    OVERLAY = 1
    """An upright image, stretched over the body's box."""
    DECAL = 2
    """An overlay that stays on the ground, and is drawn before every body."""
    PARTICLES = 3
    """Specks that are born again and again."""
    SPARKS = 4
    """Specks that are born once, as their effect begins."""
    TRAIL = 5
    """Specks that stay where they were born."""
    TETHER = 6
    """Specks along a line to the body whose row is its `phase`. `spread` is how far they waver and sag."""
    AFTERIMAGE = 7
    """An image that falls away from the sprite, turned and flipped with it."""
    OUTLINE = 8
    """The pixels within `radius` of the figure's shape. The rest too are *edges*, drawn from its distance field."""
    GLOW = 9
    """The same, fading outward."""
    FLAMES = 10
    """Tongues that climb the shape, and reach `radius` above it."""
    ARCS = 11
    """Zigzags that follow the shape, up to `radius` from it."""
    VINES = 12
    """Stems that twine up the shape's legs, and spread `radius` from its feet."""
    COARSE_FLAMES = 13
    COARSE_ARCS = 14
    """Flames and arcs for a figure of about 16 pixels or fewer, drawn pixel by pixel."""


class Fit(IntEnum):
    """How the size of an overlay or a particle is found."""

    STRETCHED = 0
    """An overlay's is in body sizes, and a particle's in world pixels."""
    GROWN = 1
    """A particle's is in its figure's pixels."""
    ON_GRID = 2
    """Each pixel of its image lies on one of its figure's."""
    SNAPPED = 3
    """It is stretched, but its edges lie between its figure's pixels."""


class Image(NamedTuple):
    """A picture and its ramp as the plan numbers them, with -1 for no ramp, and how its frames play."""

    number: int
    ramp: int = -1
    frames: int = 1
    """How many the GPU loops through by itself, `hz` times a second."""
    hz: float = 0
    start: float = math.nan
    """For one that follows times of its own instead, when it began."""
    stop: float = math.inf
    """When it was stopped."""
    follows: bool = False
    """Does it keep to the frame of its body instead?"""
    fit: Fit = Fit.STRETCHED
    width: int = 0
    """In its own pixels."""


class Shape(Protocol):
    """The figure that a look is fitted to."""

    @property
    def size(self) -> tuple[int, int]:
        """Its box, in its own pixels."""

    @property
    def unit(self) -> float:
        """How many of its pixels stand for one of a 16 pixel figure's."""

    @property
    def head_x(self) -> float:
        """From the middle of its box to its head, in widths of the box."""

    @property
    def feet_x(self) -> float:
        """From the middle of its box to its feet, in widths of the box."""

    @property
    def faces(self) -> str | None:
        """The way that it is drawn facing, "left" or "right", if that is known."""


def is_tiny(figure: Shape) -> bool:
    """Is a figure so small that whatever touches it seems a part of it?"""
    return max(figure.size) < TINY_PX


def icon_places(figure: Shape) -> int:
    """How many icons can be read in a row over a figure."""
    return 1 if is_tiny(figure) else 2 if max(figure.size) < SMALL_PX else 3


class Builder(Protocol):
    """Adds rows for one look, which ease in and out with its effect. Colors run from 0 to 1."""

    @property
    def figure(self) -> Shape:
        """The figure of the body that is being built."""

    @property
    def lift(self) -> float:
        """For the stand-in of a pass: how far the body's motions hold it off the ground, in its heights."""

    # For a look that needs no pass.

    def tint(self, color: Sequence[float], amount: float) -> None:
        """Move the sprite's pixels toward a color."""

    def recolor(self, ramp: RampSource, amount: float) -> None:
        """Move the sprite's pixels toward a ramp's colors for their luma."""

    def fade(self, opacity: float) -> None:
        """Make the sprite translucent."""

    def shade(self, source: str | PathLike[str], margin: int, values: tuple[tuple[str, Any], ...]) -> None:
        """Run the sprite through a shader, with these uniforms."""

    def move(self, pose: Sequence[float], swing: Sequence[float], hz: float, is_jerky: bool) -> None:
        """Move the body. `pose`, and the `swing` about it, are each x, y, degrees and squash."""

    def hold(self) -> None:
        """Stop the sprite's animation."""

    # For a look that needs a pass.

    def sprite(self) -> Image:
        """The body's own image, kept on its frame."""

    def body_of(self, entity: int) -> int:
        """The row of another entity's body, or -1 if it has none. The look is built again when that changes."""

    def silhouette(self, size: Pair) -> Image:
        """The body's shape in white, kept on its frame and resized by these factors."""

    def shape(self, frames: int = 1, ramp: RampSource | None = None) -> Image:
        """The image of an edge, which loops through this many frames for each of the sprite's."""

    def image(
        self,
        source: ImageSource,
        frame: FrameChoice,
        ramp: RampSource | None,
        fps: float | None = None,
        most_fps: float = math.inf,
        sizes: tuple[tuple[int, int], ...] = (),
    ) -> Image:
        """An image that starts with the effect.

        `sizes` are in the figure's pixels: one for an overlay, and a particle's at birth and at death. A built-in
        drawing is made to them. Of an image and its "@2x", it is the nearer.
        """

    def add_item(
        self,
        kind: Kind,
        image: Image,
        color: Sequence[float],
        opacity: float,
        additive: float = 0,
        *,
        add: Sequence[float] = (0, 0, 0),
        hz: float | None = None,
        pulse: float = 0,
        pulse_hz: float = 0,
        lean: float = 0,
        offset: Pair = (0, 0),
        area: Pair = (0, 0),
        count: int = 0,
        velocity: Pair = (0, 0),
        acceleration: Pair = (0, 0),
        spread: Pair = (0, 0),
        size_px: Pair = (0, 0),
        radius: float = 0,
        phase: float = 0,
    ) -> None:
        """Draw an image as `texel * color + add`, in front of the items so far. The plan's layout explains the rest."""

    def add_light(
        self, color: Sequence[float], ramp: RampSource | None, tiles: float, flicker: float, offset: Pair
    ) -> None:
        """Shine in a color, times that of a ramp."""
