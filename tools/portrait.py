"""One sprite with its effects, drawn through the real stage."""

from collections.abc import Iterator, Sequence
from typing import Literal

import esper

from rampfire.components import Color, Effect, Position, Sprite
from rampfire.systems.bursts import Burst
from rampfire.systems.stage import Stage
from rampfire.tools.canvas import Canvas
from rampfire.tools.output import GIF_FPS, Frame

BurstName = Literal["shatter", "summon"]
BURST_SECONDS, EFFECT_SECONDS, HOLD_SECONDS = 0.8, 2.0, 0.4


class Portrait:
    """It takes over the current esper world."""

    def __init__(
        self, sprite: Sprite, effects: Sequence[Effect], *, scale: int, pad: int, background: Color, seed: int
    ) -> None:
        esper.clear_database()
        self._stage, self._background = Stage(tile_size=1, seed=seed), background
        picture = self._stage.images.frame(sprite.image, sprite.frame)
        width, height = picture.width + 2 * pad, picture.height + 2 * pad
        self._canvas = Canvas(width * scale, height * scale, zoom=scale)
        self._entity = esper.create_entity(Position(width / 2 - 0.5, height / 2 - 0.5), sprite, *effects)

    def still(self, time: float, burst: BurstName | None, progress: float) -> Frame:
        self._stage.update(time)
        if burst:
            self._start(burst).progress = progress
        return self._capture()

    def animation(self, time: float, burst: BurstName | None) -> Iterator[Frame]:
        """Effects from their entrance on or, from `time` on, a whole burst with a pause at each end."""
        if burst is None:
            yield from self._film(EFFECT_SECONDS)
            return
        self._stage.update(time)
        self._start(burst)
        yield from [self._capture()] * round(HOLD_SECONDS * GIF_FPS)
        yield from self._film(BURST_SECONDS + HOLD_SECONDS)

    def _start(self, burst: BurstName) -> Burst:
        return (self._stage.shatter if burst == "shatter" else self._stage.summon)(self._entity, BURST_SECONDS)

    def _film(self, seconds: float) -> Iterator[Frame]:
        for _ in range(round(seconds * GIF_FPS)):
            self._stage.update(1 / GIF_FPS)
            yield self._capture()

    def _capture(self) -> Frame:
        return self._canvas.capture(self._stage.draw, self._background)
