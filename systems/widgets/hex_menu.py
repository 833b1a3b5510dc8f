"""The hex wave as a living background for a menu."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from arcade.types import Rect

from rampfire.components import checks
from rampfire.components.ramp import StillRamp
from rampfire.systems.comfort import Comfort
from rampfire.systems.gl import Area, RenderTarget, blank_target, borrowed_state, target_of
from rampfire.systems.gl.hex_pass import HexPass
from rampfire.systems.ramps import Ramps
from rampfire.systems.shaders.options import Option, checked_options
from rampfire.systems.transitions.hexes import HexFlip, lattice
from rampfire.systems.transitions.playback import OnDone, Playback
from rampfire.systems.widgets.widget import Widget

OPTIONS: Mapping[str, Option] = {
    **HexFlip.options,
    "radius_px": HexFlip.options["radius_px"]._replace(default=30),
    "flip_range": HexFlip.options["flip_range"]._replace(default=0.8),
    "oval": Option((0.42, 0.6), partial(checks.pair, least=0.01)),
    "decay": Option(0.75, checks.between(0.01)),
    "crests": Option(3, checks.not_negative),
    "idle_seconds": Option(3.2, checks.between(0.1)),
    "covers": Option(True, lambda _name, covers: bool(covers)),
}


class HexMenu(Widget):
    """A menu's background of hexes, which a wave opens. Reverse its `playback` to close it.

    Before `open`, hexes fill its box, or with `covers=False` there are none. After it, they fill an oval.

    Args:
        ramp: The colors of the current that runs over the hexes.
        **options: The hex wave's options, with a `radius_px` of 30 and a `flip_range` of 0.8, and those below.

    Other Parameters:
        oval: The oval's width and height, as shares of the box's. By default (0.42, 0.6).
        decay: The width of the band of ever smaller hexes, as a share of the oval. By default 0.75.
        crests: How many crests the idle wave has, out to the farthest hex. By default 3.
        idle_seconds: The time from one crest to the next. By default 3.2.
        covers: Whether hexes fill the box ahead of the wave, as by default. If not, the wave brings them.
    """

    def __init__(
        self, rect: Rect, ramp: StillRamp = "frostfire", *, comfort: Comfort | None = None, **options: Any
    ) -> None:
        super().__init__(rect, comfort=comfort)
        self._options = checked_options("HexMenu", OPTIONS, options)
        lattice(rect.width, rect.height, self._options["radius_px"], self._options["origin"])
        table = Ramps().get(ramp).table | np.array([0, 0, 0, 255], np.uint8)
        with borrowed_state(self._ctx):
            self._ramp = target_of(self._ctx, table[np.newaxis])
            self._hexes = HexPass(self._ctx, self._programs.hex_menu)
        self._fitted: tuple[Area, RenderTarget] | None = None
        self._seconds = 0.0

    def open(
        self, origin: tuple[float, float] | None = None, seconds: float = 1.6, *, on_done: OnDone = None
    ) -> Playback:
        """Send the wave out from a point, given from 0 to 1 across the box. The idle wave follows from there."""
        playback = self._playback(self.comfort.swing(seconds), on_done)
        # In mid-wave it goes on from where it is, and so from the same point.
        if self.playback and not self.playback.is_done:
            playback.seek(self.playback.progress)
        elif origin is not None:
            self._options["origin"], self._fitted = OPTIONS["origin"].check("origin", origin), None
        return self._play(playback)

    def update(self, delta_time: float) -> None:
        """Move the wave, the idle wave and any animation on by some seconds."""
        self._seconds += self.comfort.swing(checks.not_negative("delta_time", delta_time))
        super().update(delta_time)

    def _picture(self) -> RenderTarget:
        area = self._area
        if self._fitted is None or self._fitted[0] != area:
            self._hexes.fit(area, self._options)
            self._fitted = area, blank_target(self._ctx, area.size_px)
        target, progress = self._fitted[1], self.playback.progress if self.playback else 0
        self._ramp.use(0)
        idle_phase = round(self._seconds / self._options["idle_seconds"], 6) % 1
        self._hexes.draw(target, progress, is_opaque=False, idle_phase=idle_phase)
        return target
