"""Follows the world's highlights and its weather."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rampfire.components import Highlight, RampfireError, Weather
from rampfire.components.color import to_unit
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.shapes import WEATHERS, ShapePlan, WeatherPlan
from rampfire.systems.tilemap import Ground
from rampfire.systems.tilemap.fog import UNSEEN
from rampfire.systems.tilemap.rects import cut_out

MAX_HIGHLIGHTS, MAX_WEATHERS = 256, 8
_WEATHER_COLORS = {"rain": "#b8d4f8d8", "snow": "#f4f8fff0", "ash": "#887c78f0"}


class Marks:
    """Writes the plan's highlights and weather. A highlight is worked out again only when it or the fog has changed."""

    def __init__(self, plan: DrawPlan, ground: Ground) -> None:
        self._plan, self._ground = plan, ground
        self._shapes: dict[Highlight, tuple[Any, ShapePlan]] = {}

    def sync(self, highlights: Sequence[Highlight], weathers: Sequence[Weather]) -> None:
        """Follow these components."""
        plan, ground, known = self._plan, self._ground, self._shapes
        if not (highlights or weathers or plan.highlights or plan.weathers):
            return
        if len(highlights) > MAX_HIGHLIGHTS or len(weathers) > MAX_WEATHERS:
            raise RampfireError(f"a world may hold {MAX_HIGHLIGHTS} highlights and {MAX_WEATHERS} kinds of weather")
        sight = ground.fog, ground.fog and ground.fog.version, ground.grid.flip(0), ground.layers.mark_density
        self._shapes = {}
        for it in (it for it in highlights if it.tiles):
            # The tiles come first, and are mostly the very same object.
            inputs = it.tiles, it.color, it.style, it.remembered, sight
            self._shapes[it] = known[it] if it in known and known[it][0] == inputs else (inputs, self._shape_of(it))
        plan.highlights = [shape for _, shape in self._shapes.values()]
        plan.weathers = [
            WeatherPlan(WEATHERS.index(it.kind), it.strength, it.wind, to_unit(it.color or _WEATHER_COLORS[it.kind]))
            for it in weathers
        ]

    def _shape_of(self, highlight: Highlight) -> ShapePlan:
        (x, y), fog = np.array(highlight.tiles).T, self._ground.fog
        y = self._ground.grid.flip(y)
        left, bottom = int(x.min()) - 1, int(y.min()) - 1
        texels = np.zeros((y.max() - bottom + 2, x.max() - left + 2, 4), np.float32)
        texels[y - bottom, x - left, 0], texels[..., 1] = 1, 0.5
        if fog:
            rect = slice(bottom, bottom + len(texels)), slice(left, left + texels.shape[1])
            texels[..., 0] *= (
                cut_out(fog.target, rect, 0, 0) > UNSEEN
                if highlight.remembered
                else cut_out(fog.visible, rect, 0, False)
            )
        *rgb, alpha = to_unit(highlight.color)
        # As a ramp would be: from dark, through the color itself, to pale.
        levels = np.interp(np.arange(8), (0, 4, 7), (0.2, 1, 1))[:, np.newaxis] * rgb
        levels += np.interp(np.arange(8), (4, 7), (0, 0.8))[:, np.newaxis] * (1 - levels)
        colors = np.rint(255 * np.column_stack([levels, np.ones(8)])).astype(np.uint8)
        return ShapePlan(highlight.style, (left, bottom), texels, colors, self._ground.layers.mark_density, alpha)
