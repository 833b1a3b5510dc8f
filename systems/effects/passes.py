"""The item that draws each look that has a pass of its own."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rampfire.components import looks
from rampfire.components.color import to_unit
from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.assets import Images, Picture, rims
from rampfire.systems.assets.art import ART_TILE_PX
from rampfire.systems.effects.shading import Shade, shade
from rampfire.systems.plan import Kind
from rampfire.systems.plan.layout import LOOP_SECONDS, looping_rate
from rampfire.systems.ramps import Ramps
from rampfire.systems.scene import Body

Pass = looks.Outline | looks.Glow | looks.Afterimage | looks.Silhouette | looks.Overlay | looks.Emitter
ICON_PX = 7


class Piece(NamedTuple):
    kind: Kind
    picture: Picture
    ramp: ResolvedRamp | None
    rest: Shade
    fields: dict[str, Any]


class Passes:
    def __init__(self, images: Images, ramps: Ramps) -> None:
        self._images, self._ramps = images, ramps

    def pieces(self, body: Body, look: Pass, since: float) -> Iterator[Piece]:
        """`since` is when its effect began."""
        sprite = body.picture
        assert sprite is not None
        *rgb, alpha = to_unit(look.color)
        rest = shade(own=rgb)
        fields: dict[str, Any] = {"opacity": look.opacity * alpha, "additive": getattr(look, "additive", 0)}
        if isinstance(look, looks.Outline | looks.Glow | looks.Overlay):
            fields |= {"pulse": look.pulse, "pulse_hz": looping_rate(look.pulse_hz)}

        match look:
            case looks.Outline(width=width):
                picture = self._images.cached((sprite, "outline", width), lambda: rims.outline(sprite, width))
                yield Piece(Kind.RIM, picture, None, rest, fields | in_step_with(body, picture))
            case looks.Glow(radius=radius):
                ripples = bool(look.fps)
                picture = self._images.cached((sprite, radius, ripples), lambda: rims.glow(sprite, radius, ripples))
                fields |= _looping(len(picture.frames) // len(sprite.frames), look.fps or 0)
                yield Piece(Kind.RIM, picture, None, _glow_shade(rgb), fields | in_step_with(body, picture))
            case looks.Afterimage(copies=copies):
                fields |= {"velocity": look.trail, "rate": looping_rate(look.hz), **in_step_with(body, sprite)}
                pale = shade(own=[0.55 * part for part in rgb], add=[0.45 * part for part in rgb])
                for copy in range(copies, 0, -1):
                    yield Piece(Kind.RIM, sprite, body.ramp, pale, fields | {"born": (copy - 0.5) / copies})
            case looks.Silhouette():
                fields |= {"offset": look.offset, "area": look.size, **in_step_with(body, sprite)}
                yield Piece(Kind.DECAL, sprite, None, shade(add=rgb), fields)
            case looks.Overlay():
                image = self._images.nearest_in_size(look.image, body.size_px[0] * look.size[0])
                picture = self._images.get(image, look.frame, look.fps)
                if picture.timing and min(picture.timing.seconds) * look.most_fps < 1:
                    picture = self._images.get(image, look.frame, look.most_fps)
                fields |= {"offset": _offset(body, look), "area": look.size}
                if picture.timing and picture.timing.is_even_loop:
                    fields |= _looping(len(picture.frames), 1 / picture.timing.seconds[0])
                elif picture.timing:
                    fields |= {"plays": True, "start": since}
                kind = Kind.DECAL if isinstance(look, looks.Decal) else Kind.OVERLAY
                yield Piece(kind, picture, self._ramp_of(look), rest, fields)
            case looks.Emitter():
                picture = self._images.get(look.image, look.frame)
                fields |= {
                    name: getattr(look, name) for name in ("count", "area", "velocity", "acceleration", "spread")
                }
                growth = max(body.size_px) / ART_TILE_PX if look.grows else 1
                fields |= {"offset": _offset(body, look), "size_px": [size * growth for size in look.size_px]}
                fields |= _looping(len(picture.frames), len(picture.frames) / look.life_seconds)
                fields |= {"born": since % LOOP_SECONDS} if look.once else {}
                yield Piece(Kind.PARTICLES, picture, self._ramp_of(look), rest, fields)

    def _ramp_of(self, look: looks.Overlay | looks.Emitter) -> ResolvedRamp | None:
        return self._ramps.first_of(look.ramp, self._images.own_ramp(look.image))


def icon_overlay(body: Body, icon: looks.Icon, place: int, places: int) -> looks.Overlay:
    """Square whatever the body's shape, and a pixel apart from its neighbors' middles less their shared outline."""
    width, height = (side or 1 for side in body.size_px)
    unit = max(width, height) / ART_TILE_PX
    # Half a pixel to the left, so that an odd row lies on the pixels of an even sprite.
    x, y = ((place - (places - 1) / 2) * (ICON_PX - 1) - 0.5) * unit, (ICON_PX / 2 + 1) * unit
    size = (ICON_PX * unit / width, ICON_PX * unit / height)
    return looks.Overlay(
        icon.image, ramp=icon.ramp, color=icon.color, size=size, offset=(x / width, y / height), on_head=True
    )


def in_step_with(body: Body, picture: Picture) -> dict[str, Any]:
    """The fields that keep a picture made from the sprite on the sprite's frame."""
    _, since = body.playing
    if picture.timing is None:
        return {}
    if body.stopped_at is None:
        return {"plays": True, "start": since}
    return {"frame": picture.timing.frames_at(np.array([body.stopped_at - since]))[0][0]}


def _offset(body: Body, look: looks.Overlay | looks.Emitter) -> tuple[float, float]:
    assert body.picture is not None
    return look.offset[0], look.offset[1] + (0.5 - body.picture.headroom if look.on_head else 0)


def _glow_shade(rgb: Sequence[float]) -> Shade:
    """From a deeper hue at the tips to a paler one at the core: gold runs from orange to cream, never to olive."""
    peak = max(*rgb, 1e-6)
    tips = [peak * (channel / peak) ** 2 for channel in rgb]
    core = [channel + (peak - channel) * 0.45 for channel in rgb]
    return shade(own=[inner - outer for inner, outer in zip(core, tips, strict=True)], add=tips)


def _looping(frames: int, fps: float) -> dict[str, Any]:
    """The GPU runs an even loop by itself, and each body from a frame of its own so that a crowd is not in step."""
    return {"looped": frames, "rate": looping_rate(fps / frames)}
