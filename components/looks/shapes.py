"""Looks that follow the sprite's shape, and reach past it."""

from dataclasses import KW_ONLY, replace
from functools import lru_cache
from typing import Self

from rampfire.components.color import Color, to_unit
from rampfire.components.looks.builder import Builder, Kind, Pair
from rampfire.components.looks.look import Look
from rampfire.components.record import record

RIPPLE_FRAMES = 8


@record
class Afterimage(Look):
    """Copies of the sprite that fall away behind it and fade."""

    color: Color = "white"
    copies: int = 3
    _: KW_ONLY
    trail: Pair = (-0.6, 0)
    """Where the last one is. It turns and flips with the sprite."""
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
        for copy in range(self.copies, 0, -1):
            out.add_item(
                Kind.AFTERIMAGE, out.sprite(), color, self.opacity, self.additive,
                add=pale, velocity=self.trail, hz=self.hz, phase=(copy - 0.5) / self.copies,
            )  # fmt: skip


@record
class Edge(Look):
    """A look that is drawn around the sprite's shape, from its distance field."""

    _: KW_ONLY
    opacity: float = 1
    pulse: float = 0
    """The share of its opacity that comes and goes."""
    pulse_hz: float = 1

    uses_sprite = True
    needs_pass = True

    def calmed(self, is_still: bool, most_hz: float) -> Self:
        return replace(self, pulse=0) if is_still else self


@record
class Outline(Edge):
    """A crisp line around the sprite's shape, `width` of its own pixels wide."""

    color: Color
    width: float = 1

    def build(self, out: Builder) -> None:
        out.add_item(
            Kind.OUTLINE, out.distance_field(self.width), to_unit(self.color), self.opacity,
            radius=self.width, pulse=self.pulse, pulse_hz=self.pulse_hz,
        )  # fmt: skip


@record
class Glow(Edge):
    """Light that streams from the sprite's shape, up to `radius` of its own pixels away."""

    color: Color
    radius: float = 4
    _: KW_ONLY
    additive: float = 0.25
    """0 paints over what is behind it, and 1 only adds light."""
    fps: float = 10
    """How fast it ripples. At 0 it is an even halo."""

    def build(self, out: Builder) -> None:
        rise, tips = _glow_colors(self.color)
        field = out.distance_field(self.radius, RIPPLE_FRAMES if self.fps else 1)
        out.add_item(
            Kind.GLOW, field, rise, self.opacity, self.additive,
            add=tips, radius=self.radius, hz=(self.fps or 0) / RIPPLE_FRAMES, pulse=self.pulse, pulse_hz=self.pulse_hz,
        )  # fmt: skip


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
        shape = out.sprite()._replace(ramp=-1)
        out.add_item(Kind.DECAL, shape, (0, 0, 0, alpha), self.opacity, add=rgb, offset=self.offset, area=self.size)


@lru_cache(256)
def _glow_colors(color: Color) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """What its core adds to its tips, and those. Gold runs from orange to cream, and never to olive."""
    *rgb, alpha = to_unit(color)
    peak = max(*rgb, 1e-6)
    tips = tuple(peak * (channel / peak) ** 2 for channel in rgb)
    core = [channel + (peak - channel) * 0.45 for channel in rgb]
    return (*(inner - outer for inner, outer in zip(core, tips, strict=True)), alpha), tips
