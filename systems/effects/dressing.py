"""Turns routed looks into a body's rows of the plan."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rampfire.components import RampfireError, looks
from rampfire.components.color import to_unit
from rampfire.systems.assets import Images, Picture
from rampfire.systems.effects.passes import Pass, Passes, icon_overlay, in_step_with
from rampfire.systems.effects.routes import Step
from rampfire.systems.effects.shading import BLEND, Blend, Shade, apply_blends, shade
from rampfire.systems.effects.weights import Weights
from rampfire.systems.plan import DrawPlan, Table
from rampfire.systems.ramps import Ramps
from rampfire.systems.scene import Body, mix_seeds
from rampfire.systems.shaders.library import Shaders

Shaded = looks.Recolor | looks.Tint | looks.Fade
Known = Shaded | Pass | looks.Shader | looks.Motion | looks.Hold | looks.Icon | looks.Light

_PLAIN = shade(own=(1, 1, 1), strength=1)
_BLACK = shade(strength=1)
_OVERFLOW_MARK = looks.Icon("icon_more")


class Dresser:
    def __init__(self, plan: DrawPlan, images: Images, ramps: Ramps) -> None:
        self._plan, self._images, self._ramps = plan, images, ramps
        self.shaders, self._passes = Shaders(), Passes(images, ramps)
        self._weights, self._blends = Weights(), Table(BLEND)

    def load(self, described: Iterable[looks.Look]) -> list[Picture]:
        """Fail now on anything that could not be drawn. The images stay decoded while the result is held."""
        pictures = []
        for look in described:
            if not isinstance(look, Known):
                raise RampfireError(f"{type(look).__name__} must subclass a look in rampfire.components.looks")
            if (ramp := getattr(look, "ramp", None)) is not None:
                self._ramps.resolve(ramp)
            if isinstance(look, looks.Overlay | looks.Emitter | looks.Icon):
                pictures.append(self._images.get(look.image, getattr(look, "frame", None)))
                self._ramps.first_of(ramp, self._images.own_ramp(look.image))
            elif isinstance(look, looks.Shader):
                self.shaders.recipe(look)
        return pictures

    def dress(self, body: Body, steps: Sequence[Step], now: float) -> None:
        """Write a body's rows anew, back to front."""
        body.clear_items()
        body.play(now)  # a host's sprite may have a new texture, which no component reports
        if not body.is_placed:
            return
        shown = [step for step in steps if step.outcome != "left_out"]
        body.stopped_at = min((it.showing.first_shown for it in shown if isinstance(it.look, looks.Hold)), default=None)
        for step in shown:
            if isinstance(step.look, looks.Light):
                self._add_light(body, step, step.look, now)
            elif isinstance(step.look, looks.Motion):
                self._add_motion(body, step, step.look, now)
        if body.picture is None:
            return

        passes = [(step, step.look) for step in shown if isinstance(step.look, Pass)]
        for step, look in passes:
            if step.route == "behind":
                self._add_pass(body, step, look, now)
        self._add_sprite(body, body.picture, shown, now)
        for step, look in [*(it for it in passes if it[0].route == "over"), *_icon_row(body, steps)]:
            self._add_pass(body, step, look, now)

    def ease(self, now: float) -> None:
        """Bring every entrance and exit to `now`."""
        if self._blends in (weighed := self._weights.bring_to(now)):
            apply_blends(self._plan.items, self._blends, weighed[self._blends])

    def _add_sprite(self, body: Body, picture: Picture, steps: Sequence[Step], now: float) -> None:
        shaded = [(step, step.look) for step in steps if isinstance(step.look, Shaded)]
        shaders = [(step, step.look) for step in steps if isinstance(step.look, looks.Shader)]
        recolors = [(step, look.ramp) for step, look in shaded if isinstance(look, looks.Recolor)]
        # Each further ramp adds its share of the color with no coverage, which is exact for translucent pixels too.
        for layer, (owner, ramp) in enumerate(recolors or [(None, None)]):
            recolor = self._plan.ramps.number(self._ramps.first_of(ramp))
            item = body.add_sprite(recolor=recolor, additive=layer > 0, **in_step_with(body, picture))
            blends = [_blend(step, look, is_own_ramp=step is owner, is_first_layer=layer == 0) for step, look in shaded]
            self._add_blends(body, item, _BLACK if layer else _PLAIN, blends, now)
            for rank, (step, shader) in enumerate(shaders):
                recipe = self._plan.recipes.number(self.shaders.recipe(shader))
                fields = {"item": item, "rank": rank, "recipe": recipe}
                self._weights.add(self._plan.filters, body, [(step.showing, fields)], now)

    def _add_pass(self, body: Body, step: Step, look: Pass, now: float) -> None:
        since = step.showing.first_shown
        if isinstance(look, looks.Emitter) and look.once and now >= since + look.life_seconds:
            return
        for kind, picture, ramp, rest, fields in self._passes.pieces(body, look, since):
            item = body.add_item(kind, picture, ramp, seed=_seed(body, step), **fields)
            self._add_blends(body, item, rest, [Blend(step.showing, shade(), shade(strength=1))], now)

    def _add_light(self, body: Body, step: Step, look: looks.Light, now: float) -> None:
        *rgb, alpha = to_unit(look.color)
        color = np.multiply(rgb, alpha * look.intensity) * (1 if look.ramp is None else self._ramps.light_of(look.ramp))
        fields = {"color": color, "tiles": look.tiles, "flicker": look.flicker, "offset": look.offset}
        self._add_extra(self._plan.lights, body, step, fields, now)

    def _add_motion(self, body: Body, step: Step, look: looks.Motion, now: float) -> None:
        pose, swing = (*look.offset, look.tilt, look.squash), (*look.swing, look.rock, look.throb)
        fields = {"pose": pose, "swing": swing, "hz": look.hz, "jerky": look.jerky}
        self._add_extra(self._plan.motions, body, step, fields, now)

    def _add_extra(self, table: Table, body: Body, step: Step, fields: dict[str, Any], now: float) -> None:
        self._weights.add(table, body, [(step.showing, fields | {"body": body.row, "seed": _seed(body, step)})], now)

    def _add_blends(self, body: Body, item: int, rest: Shade, blends: Sequence[Blend], now: float) -> None:
        rows = [
            (showing, {"item": item, "rank": rank, "rest": rest, "drop": drop, "gain": gain})
            for rank, (showing, drop, gain) in enumerate(blends)
        ]
        self._weights.add(self._blends, body, rows, now)


def _seed(body: Body, step: Step) -> int:
    return mix_seeds(body.seed, step.effect, step.index)


def _icon_row(body: Body, steps: Sequence[Step]) -> list[tuple[Step, Pass]]:
    icons = [(step, step.look) for step in reversed(steps) if isinstance(step.look, looks.Icon)]
    row = [(step, icon) for step, icon in icons if step.outcome == "drawn"]
    row += [(step, _OVERFLOW_MARK) for step, _ in icons if step.outcome == "left_out"][:1]
    return [(step, icon_overlay(body, icon, place, len(row))) for place, (step, icon) in enumerate(row)]


def _blend(step: Step, look: Shaded, *, is_own_ramp: bool, is_first_layer: bool) -> Blend:
    """A tint and a recolor both give up a share of the color so far, and put their own in its place."""
    match look:
        case looks.Fade():
            return Blend(step.showing, shade(strength=1 - look.opacity), shade())
        case looks.Recolor(amount=amount):
            gain = shade(recolored=amount * is_own_ramp)
        case looks.Tint(color=color, amount=amount):
            *rgb, alpha = to_unit(color)
            amount *= alpha
            gain = shade(add=[channel * amount * is_first_layer for channel in rgb])
    return Blend(step.showing, shade(own=[amount] * 3, add=[amount] * 3, recolored=amount), gain)
