"""Looks that follow the sprite's shape, and reach past it."""

import math
from dataclasses import KW_ONLY, replace
from functools import lru_cache
from typing import Self

from rampfire.components.color import Color, to_unit
from rampfire.components.looks.builder import Builder, Fit, Kind, Pair, is_tiny
from rampfire.components.looks.look import Look
from rampfire.components.looks.overlays import Overlay
from rampfire.components.ramp import RampSource
from rampfire.components.record import record

RIPPLE_FRAMES, FLAME_FRAMES, ARC_FRAMES, VINE_FRAMES, DASH_FRAMES = 8, 12, 8, 4, 4
FLAME_PX, ARC_PX, VINE_PX = 6, 4, 4
"""How far they reach past a figure of 16 pixels. They reach as far past a smaller one, to have room for a shape."""
STRENGTH_STEPS = 32
LEAST_FINE_UNIT = 1.4
"""On a coarser figure every pixel counts, so its flames, arcs and vines have drawings of their own."""


@record
class Afterimage(Look):
    """Copies of the sprite that fall away behind it and fade."""

    color: Color = "white"
    copies: int = 3
    """How many copies there are."""
    _: KW_ONLY
    trail: Pair = (-0.6, 0)
    """Where the last copy is, in body sizes. It turns and flips with the sprite."""
    hz: float = 2
    opacity: float = 0.7
    additive: float = 0.3

    uses_sprite = True
    needs_pass = True

    def calmed(self, is_still: bool, most_hz: float) -> Self:
        return replace(self, hz=0) if is_still else self

    def build(self, out: Builder) -> None:
        *rgb, alpha = to_unit(self.color)
        color, pale = (*(0.55 * part for part in rgb), alpha), [0.45 * part for part in rgb]
        trail = self.trail[0] * out.figure.size[0], self.trail[1] * out.figure.size[1]
        # A tiny figure's copies show through every gap between its limbs, so they are faint.
        opacity = self.opacity * (0.12 if is_tiny(out.figure) else 1)
        for copy in range(self.copies, 0, -1):
            out.add_item(
                Kind.AFTERIMAGE, out.sprite(), color, opacity, self.additive,
                add=pale, velocity=trail, hz=self.hz, phase=(copy - 0.5) / self.copies,
            )  # fmt: skip


@record
class Edge(Look):
    """A look that is drawn around the sprite's shape, from its distance field."""

    _: KW_ONLY
    opacity: float = 1
    pulse: float = 0
    """The share of its opacity that comes and goes."""
    pulse_hz: float = 1
    grows: bool = False
    """Whether its width or radius is for a figure of 16 pixels, and keeps its proportion on any other."""

    uses_sprite = True
    needs_pass = True

    def calmed(self, is_still: bool, most_hz: float) -> Self:
        return replace(self, pulse=0) if is_still else self

    def grown(self, length_px: float, out: Builder) -> float:
        """A length in the figure's own pixels."""
        return length_px * out.figure.unit if self.grows else length_px


@record
class Outline(Edge):
    """A crisp line around the sprite's shape, `width` of its own pixels wide."""

    color: Color
    width: float = 1
    """Its width in the sprite's own pixels, up to 64."""
    _: KW_ONLY
    least_screen_px: float = 1
    """However small the sprite is drawn, the line is this wide on the screen."""
    broken: bool = False
    """It keeps off the ground and out of the gaps between limbs. On a tiny figure it is dark dashes that climb."""

    def build(self, out: Builder) -> None:
        out.add_item(
            Kind.OUTLINE, out.shape(DASH_FRAMES if self.broken else 1), to_unit(self.color), self.opacity,
            radius=self.grown(self.width, out), size_px=(self.least_screen_px, 0),
            hz=self.pulse_hz if self.broken and self.pulse else 0, pulse=self.pulse, pulse_hz=self.pulse_hz,
        )  # fmt: skip


@record
class Glow(Edge):
    """Light that streams from the sprite's shape, up to `radius` of its own pixels away."""

    color: Color
    radius: float = 4
    """Its reach in the sprite's own pixels, up to 64."""
    _: KW_ONLY
    additive: float = 0.25
    """0 paints over what is behind it, and 1 only adds light."""
    fps: float = 10
    """How fast it ripples. At 0 it is an even halo."""

    def build(self, out: Builder) -> None:
        rise, tips = _glow_colors(self.color)
        # A tiny figure's ripple stands a pixel off it, and needs room for that.
        radius = self.grown(self.radius, out) * (2 if self.fps and is_tiny(out.figure) else 1)
        out.add_item(
            Kind.GLOW, out.shape(RIPPLE_FRAMES if self.fps else 1), rise, self.opacity, self.additive, add=tips,
            radius=radius, hz=(self.fps or 0) / RIPPLE_FRAMES,
            pulse=self.pulse, pulse_hz=self.pulse_hz,
        )  # fmt: skip


@record
class Element(Look):
    """A look that brings pixels of its own, in the colors of a ramp, and fits them to the figure's shape."""

    ramp: RampSource
    _: KW_ONLY
    opacity: float = 1
    additive: float = 0
    fps: float = 12

    uses_sprite = False
    needs_pass = True

    def add(self, out: Builder, kind: Kind, frames: int, reach_px: float) -> None:
        """Add its one item, which reaches this far past a figure of 16 pixels."""
        shape, hz, radius = out.shape(frames, self.ramp), (self.fps or 0) / frames, reach_px * max(out.figure.unit, 1)
        out.add_item(kind, shape, (1, 1, 1, 1), self.opacity, self.additive, radius=radius, hz=hz)


@record
class Flames(Element):
    """Tongues of fire that climb the figure's legs and sides, and leave its face clear."""

    ramp: RampSource = "fire"
    strength: float = 1

    def build(self, out: Builder) -> None:
        # In steps, so that a crowd of many strengths shares a few pictures.
        reach_px = FLAME_PX * math.ceil(self.strength * STRENGTH_STEPS) / STRENGTH_STEPS
        self.add(out, Kind.FLAMES if out.figure.unit >= LEAST_FINE_UNIT else Kind.COARSE_FLAMES, FLAME_FRAMES, reach_px)


@record
class Arcs(Element):
    """Lightning that jumps about along the figure's outline. On coarse art it is a bolt at each flank."""

    ramp: RampSource = "lightning"

    def build(self, out: Builder) -> None:
        self.add(out, Kind.ARCS if out.figure.unit >= LEAST_FINE_UNIT else Kind.COARSE_ARCS, ARC_FRAMES, ARC_PX)


@record
class Vines(Element):
    """Stems that grow from a mound where the figure stands, and twine up its legs."""

    ramp: RampSource = "moss"

    def build(self, out: Builder) -> None:
        if out.figure.unit >= LEAST_FINE_UNIT:
            self.add(out, Kind.VINES, VINE_FRAMES, VINE_PX)
            return
        # Its roots lie a little below the feet, and less so on a figure whose legs they would seem to lengthen.
        unit, height = out.figure.unit, out.figure.size[1]
        rise = (6.72 * unit - (2.8 if unit > 0.85 else 1.9)) / height - 0.5
        Overlay(
            "vines", ramp=self.ramp, fps=self.fps, size=(1.25, 0.84), offset=(0, rise), keeps_shape=True,
            opacity=self.opacity, additive=self.additive,
        ).build(out)  # fmt: skip


@record
class Silhouette(Look):
    """A decal in the sprite's own shape."""

    color: Color = "black"
    _: KW_ONLY
    size: Pair = (1, 0.3)
    offset: Pair = (0, -0.4)
    opacity: float = 0.5

    uses_sprite = True
    needs_pass = True

    def build(self, out: Builder) -> None:
        *rgb, alpha = to_unit(self.color)
        shape = out.silhouette(self.size)
        out.add_item(Kind.DECAL, shape, (*rgb, alpha), self.opacity, offset=self.offset, radius=Fit.ON_GRID)


@lru_cache(256)
def _glow_colors(color: Color) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """What its core adds to its tips, and those. Gold runs from orange to cream, and never to olive."""
    *rgb, alpha = to_unit(color)
    peak = max(*rgb, 1e-6)
    tips = tuple(peak * (channel / peak) ** 2 for channel in rgb)
    core = [channel + (peak - channel) * 0.45 for channel in rgb]
    return (*(inner - outer for inner, outer in zip(core, tips, strict=True)), alpha), tips
