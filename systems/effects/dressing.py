"""Turns routed looks into a body's items."""

from collections.abc import Iterable, Sequence
from typing import Any

from rampfire.components import RampfireError, looks
from rampfire.components.color import to_unit
from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.bodies import Body, mix_seeds
from rampfire.systems.effects.routes import Step
from rampfire.systems.effects.shading import Blend, Shade, Shading, shade
from rampfire.systems.images import Images, Picture, rims
from rampfire.systems.plan import Kind
from rampfire.systems.plan.layout import looping_rate
from rampfire.systems.ramps import Ramps

InSprite = looks.Recolor | looks.Tint
Pass = looks.Outline | looks.Glow | looks.Overlay | looks.Emitter

_PLAIN = shade(own=(1, 1, 1), strength=1)
_BLACK = shade(strength=1)


class Dresser:
    def __init__(self, images: Images, ramps: Ramps, shading: Shading) -> None:
        self._images, self._ramps, self._shading = images, ramps, shading

    def load(self, described: Iterable[looks.Look]) -> list[Picture]:
        """Fail now on anything that could not be drawn. The images stay decoded while the result is held."""
        pictures = []
        for look in described:
            if not isinstance(look, InSprite | Pass):
                raise RampfireError(f"{type(look).__name__} must subclass a look in rampfire.components.looks")
            if (ramp := getattr(look, "ramp", None)) is not None:
                self._ramps.resolve(ramp)
            if isinstance(look, looks.Overlay | looks.Emitter):
                pictures.append(self._images.get(look.image, look.frame))
        return pictures

    def dress(self, body: Body, steps: Sequence[Step], now: float, blend_rows: list[int]) -> None:
        """Add a body's items back to front, and note in `blend_rows` the blends that drive them."""
        passes = [step for step in steps if step.look.needs_pass]
        for step in passes:
            if step.route == "behind":
                blend_rows += self._add_pass(body, step, now)

        in_sprite = [step for step in steps if not step.look.needs_pass]
        recolors = [step for step in in_sprite if isinstance(step.look, looks.Recolor)]
        # Each further ramp adds its share of the color with no coverage, which is exact for translucent pixels too.
        for layer, recolor in enumerate(recolors or [None]):
            ramp = (
                self._ramps.resolve(recolor.look.ramp) if recolor and isinstance(recolor.look, looks.Recolor) else None
            )
            item = body.add_sprite(recolor=body.plan.ramps.number(ramp), additive=layer > 0, **_in_step_with(body))
            blends = [_blend(step, is_own_ramp=step is recolor, is_first_layer=layer == 0) for step in in_sprite]
            blend_rows += self._shading.add(item, _BLACK if layer else _PLAIN, blends, now)

        for step in passes:
            if step.route == "over":
                blend_rows += self._add_pass(body, step, now)

    def _add_pass(self, body: Body, step: Step, now: float) -> list[int]:
        look, sprite = step.look, body.picture
        assert sprite is not None and isinstance(look, Pass)
        *rgb, alpha = to_unit(look.color)
        rest = shade(own=rgb)
        fields: dict[str, Any] = {"seed": mix_seeds(step.effect, step.index), "opacity": look.opacity * alpha}
        if not isinstance(look, looks.Emitter):
            fields |= {"pulse": look.pulse, "pulse_hz": looping_rate(look.pulse_hz)}

        match look:
            case looks.Outline(width=width):
                picture = self._images.cached((sprite, "outline", width), lambda: rims.outline(sprite, width))
                item = body.add_item(Kind.RIM, picture, **fields, **_in_step_with(body))
            case looks.Glow(radius=radius):
                ripples = bool(look.fps)
                picture = self._images.cached((sprite, radius, ripples), lambda: rims.glow(sprite, radius, ripples))
                rest = _glow_shade(rgb)
                fields |= _looping(len(picture.frames) // len(sprite.frames), look.fps or 0)
                item = body.add_item(Kind.RIM, picture, additive=look.additive, **fields, **_in_step_with(body))
            case looks.Overlay():
                image = self._images.nearest_in_size(look.image, body.width_px * look.size[0])
                picture = self._images.get(image, look.frame, look.fps)
                fields |= {"offset": look.offset, "area": look.size, "additive": look.additive}
                if picture.timing and picture.timing.is_even_loop:
                    fields |= _looping(len(picture.frames), 1 / picture.timing.seconds[0])
                elif picture.timing:
                    fields |= {"plays": True, "start": step.showing.first_shown}
                item = body.add_item(Kind.OVERLAY, picture, self._ramp_of(look), **fields)
            case looks.Emitter():
                picture = self._images.get(look.image, look.frame)
                copied = ("count", "offset", "area", "velocity", "acceleration", "spread", "size_px", "additive")
                fields |= {name: getattr(look, name) for name in copied}
                fields |= _looping(len(picture.frames), len(picture.frames) / look.life_seconds)
                item = body.add_item(Kind.PARTICLES, picture, self._ramp_of(look), **fields)
        return self._shading.add(item, rest, [Blend(step.showing, shade(), shade(strength=1))], now)

    def _ramp_of(self, look: looks.Overlay | looks.Emitter) -> ResolvedRamp | None:
        return self._ramps.first_of(look.ramp, self._images.own_ramp(look.image))


def _blend(step: Step, *, is_own_ramp: bool, is_first_layer: bool) -> Blend:
    """A tint and a recolor both give up a share of the color so far, and put their own in its place."""
    match step.look:
        case looks.Recolor(amount=amount):
            gain = shade(recolored=amount * is_own_ramp)
        case looks.Tint(color=color, amount=amount):
            *rgb, alpha = to_unit(color)
            amount *= alpha
            gain = shade(add=[channel * amount * is_first_layer for channel in rgb])
    return Blend(step.showing, shade(own=[amount] * 3, add=[amount] * 3, recolored=amount), gain)


def _glow_shade(rgb: Sequence[float]) -> Shade:
    """From a deeper hue at the tips to a paler one at the core: gold runs from orange to cream, never to olive."""
    peak = max(*rgb, 1e-6)
    tips = [peak * (channel / peak) ** 2 for channel in rgb]
    core = [channel + (peak - channel) * 0.45 for channel in rgb]
    return shade(own=[inner - outer for inner, outer in zip(core, tips, strict=True)], add=tips)


def _looping(frames: int, fps: float) -> dict[str, Any]:
    """The GPU runs an even loop by itself, and each body from a frame of its own so that a crowd is not in step."""
    return {"looped": frames, "rate": looping_rate(fps / frames)}


def _in_step_with(body: Body) -> dict[str, Any]:
    picture, since = body.playing
    return {"plays": True, "start": since} if picture and picture.timing else {}
