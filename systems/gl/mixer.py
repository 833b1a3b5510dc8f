"""Mixes an old and a new picture into a third, which is how every transition is drawn."""

import numpy as np
from arcade import ArcadeContext

from rampfire.systems.gl.hex_pass import HexPass
from rampfire.systems.gl.mixing_programs import RENAMED, programs_of
from rampfire.systems.gl.render_targets import Area, RenderTarget, blank_target, target_of
from rampfire.systems.gl.state import painting_into
from rampfire.systems.shaders.source import ShaderSource
from rampfire.systems.shaders.stills import still_pixels
from rampfire.systems.transitions import Transition
from rampfire.systems.transitions.tile_wipe import TileWipe

FIRST_SPARE_UNIT = 2


class Mixer:
    """Draws one transition between any two render targets. Make it and call it within `borrowed_state`."""

    def __init__(self, ctx: ArcadeContext, transition: Transition, area: Area) -> None:
        """Whatever can fail, such as a user's shader or shape, fails here and not in mid-play."""
        self._ctx, self.transition = ctx, transition
        self._programs = programs_of(ctx)
        kind = transition.kind
        self._program = self._programs.of_kind(kind) if isinstance(kind, ShaderSource) else self._programs.tiles
        self._hexes = None if isinstance(kind, ShaderSource | TileWipe) else HexPass(ctx, self._programs.hex_flip)
        self._between = None if transition.through is None else target_of(ctx, still_pixels(transition.through))
        images = {name: it for name, it in transition.options.items() if isinstance(it, np.ndarray)}
        self._samplers = {name: target_of(ctx, pixels) for name, pixels in images.items()}
        self._result: RenderTarget | None = None
        self._fit(area)

    def mix(self, old: RenderTarget, new: RenderTarget, progress: float, area: Area) -> RenderTarget:
        """The picture at `progress`, from 0 to 1 before easing.

        It lasts until the next call, and may be `old` or `new` itself.
        """
        if self._between:
            old, new = (old, self._between) if progress < 0.5 else (self._between, new)
            progress = 2 * progress - (progress >= 0.5)
        eased = self.transition.eased(progress)
        if self.transition.backward:
            old, new, eased = new, old, 1 - eased
        if eased in (0, 1):
            return new if eased else old

        if area != self._area:
            self._fit(area)
        dtype = "f2" if "f2" in (old.dtype, new.dtype) else "f1"
        if self._result is None or (self._result.size, self._result.dtype) != (area.size_px, dtype):
            self._result = blank_target(self._ctx, area.size_px, dtype)
        old.use(0)
        new.use(1)
        if self._hexes:
            self._hexes.draw(self._result, eased, is_opaque=dtype == "f1")
        else:
            self._set_uniforms(eased, area)
            with painting_into(self._result):
                self._programs.bare.render(self._program, vertices=4)
        return self._result

    def _fit(self, area: Area) -> None:
        """What depends on the size is worked out once. A frame then only moves `progress`."""
        self._area, kind, options = area, self.transition.kind, self.transition.options
        if isinstance(kind, TileWipe):
            order = kind.grid(area.width, area.height, self.transition.seed, options)
            self._samplers["rf_order"] = self._ctx.texture(order.shape[::-1], components=1, dtype="f4", data=order.data)
        elif self._hexes:
            self._hexes.fit(area, options)

    def _set_uniforms(self, eased: float, area: Area) -> None:
        uniforms = {**self.transition.options, "progress": eased, "ratio": area.width / area.height}
        uniforms |= {"rf_size": area[:2], "rf_pixels": area.size_px, "rf_seed": self.transition.seed % 2**31}
        for unit, (name, target) in enumerate(self._samplers.items(), FIRST_SPARE_UNIT):
            target.use(unit)
            uniforms[name] = unit
        for name, value in uniforms.items():
            self._program.set_uniform_safe(RENAMED.get(name, name), value)
