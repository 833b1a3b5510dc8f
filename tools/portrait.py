"""One sprite with its effects, drawn through the real stage."""

from collections.abc import Iterator, Sequence
from typing import Literal

import esper

from rampfire.components import Color, Effect, Position, Sprite
from rampfire.systems.stage import Stage
from rampfire.systems.timeline.bursts import Burst
from rampfire.tools.canvas import Canvas
from rampfire.tools.output import GIF_FPS, Frame

BurstName = Literal["shatter", "summon"]
BURST_SECONDS, EFFECT_SECONDS, HOLD_SECONDS, MAX_SECONDS = 0.8, 2.0, 0.4, 20
FINEST_GIF_FPS = 50


class Portrait:
    """Draws one sprite with its effects, as a still or a GIF's frames. It takes over the current esper world."""

    def __init__(
        self, sprite: Sprite, effects: Sequence[Effect], *, scale: int, pad: int, background: Color, seed: int
    ) -> None:
        esper.clear_database()
        self._stage, self._background = Stage(tile_size=1, seed=seed), background
        picture = self._stage.images.get(sprite.image, sprite.frame)
        width, height = picture.width + 2 * pad, picture.height + 2 * pad
        self.fps = FINEST_GIF_FPS if picture.timing else GIF_FPS
        self._seconds = min(picture.timing.total_seconds, MAX_SECONDS) if picture.timing else EFFECT_SECONDS
        self._canvas = Canvas(width * scale, height * scale, zoom=scale)
        self._entity = esper.create_entity(Position(width / 2 - 0.5, height / 2 - 0.5), sprite, *effects)

    def still(self, time: float, burst: BurstName | None, progress: float) -> Frame:
        self._stage.update(time)
        if burst:
            self._start(burst).progress = progress
        return self._capture()

    def animation(self, time: float, burst: BurstName | None) -> Iterator[Frame]:
        """The effects from their entrance on; or, from `time` on, a whole burst with a pause at each end."""
        self._stage.update(time if burst else 0)
        held = round(HOLD_SECONDS * self.fps) if burst else 0
        if burst:
            self._start(burst)
            yield from [self._capture()] * held
        for _ in range(self.frame_count(burst) - held):
            yield self._capture()
            self._stage.update(1 / self.fps)

    def frame_count(self, burst: BurstName | None) -> int:
        parts = (HOLD_SECONDS, BURST_SECONDS + HOLD_SECONDS) if burst else (self._seconds,)
        return max(sum(round(seconds * self.fps) for seconds in parts), 1)

    def _start(self, burst: BurstName) -> Burst:
        return (self._stage.shatter if burst == "shatter" else self._stage.summon)(self._entity, BURST_SECONDS)

    def _capture(self) -> Frame:
        return self._canvas.capture(self._stage.draw, self._background)
