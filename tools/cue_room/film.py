"""Pictures of a cue in the room."""

import dataclasses
from collections.abc import Iterator, Sequence

from rampfire.components import Color, Effect, Sprite, cues
from rampfire.systems.assets import Images
from rampfire.systems.assets.picture import Box
from rampfire.systems.effects import Step
from rampfire.tools.canvas import Canvas
from rampfire.tools.cue_room.room import HEIGHT_TILES, WIDTH_TILES, Room
from rampfire.tools.cue_room.take import Take
from rampfire.tools.output import GIF_FPS, Frame, as_sheet

LEAD_SECONDS, HOLD_SECONDS, LEAST_SECONDS, MAX_SECONDS = 0.2, 0.6, 0.3, 20
"""A loop shows the room for a moment before the cue, and for longer after it."""
SHEET_COLUMNS, SHEET_ROWS = 4, 3
MAX_TILE_PX = 128


class CueFilm:
    """Gives any moment of a cue, in any order. To go back it plays the cue again, which by law 1 is exact."""

    def __init__(self, cue: cues.Cue, sprite: Sprite, worn: Sequence[Effect] = (), seed: int = 0) -> None:
        """It plays the cue through once, so that any fault shows now."""
        picture = Images().get(sprite.image, sprite.frame)
        # Clear padding is no part of the figure.
        box = Box.around(picture.frames[0][..., 3])
        figure_px = max(box.width, box.height) if box else 16
        self._tile_px = min(16 * round(figure_px / 16), MAX_TILE_PX) if figure_px > 8 else 8
        is_large = max(picture.width, picture.height) > self._tile_px
        self._sprite = dataclasses.replace(sprite, anchor="feet") if is_large else sprite
        self.cue, self._worn, self._seed = cue, worn, seed
        self.size_px = WIDTH_TILES * self._tile_px, HEIGHT_TILES * self._tile_px
        self._canvas: Canvas | None = None
        self._take, self._has_begun = self._new_take(), False
        try:
            self._go_to(0)
            self.seconds = min(max(self._take.stage.timeline.seconds_left, LEAST_SECONDS), MAX_SECONDS)
            """How long the cue shows."""
            self.loop_seconds = LEAD_SECONDS + self.seconds + HOLD_SECONDS
            self.frame(self.seconds / 2)
            self._go_to(self.seconds)
        except BaseException:
            self.close()
            raise

    def frame(self, seconds: float, zoom: int = 1, background: Color = "black") -> Frame:
        """The room this long after the cue is played, or before it if that is negative."""
        width, height = (it * zoom for it in self.size_px)
        if self._canvas is None or self._canvas.framebuffer.size != (width, height):
            self._canvas = Canvas(width, height, zoom=zoom)
        self._go_to(seconds)
        with self._take.in_world():
            return self._canvas.capture(self._take.stage.draw, background)

    @property
    def frame_count(self) -> int:
        """How many frames its `animation` has."""
        return round(self.loop_seconds * GIF_FPS)

    def animation(self, zoom: int = 1, background: Color = "black") -> Iterator[Frame]:
        """The frames of one loop, for a GIF."""
        return (self.frame(it / GIF_FPS - LEAD_SECONDS, zoom, background) for it in range(self.frame_count))

    def contact_sheet(self, zoom: int = 1, background: Color = "black") -> Frame:
        """Moments at even steps through the cue, in rows from the top left."""
        count = SHEET_COLUMNS * SHEET_ROWS
        frames = [self.frame((it + 0.5) / count * self.seconds, zoom, background) for it in range(count)]
        return as_sheet(frames, SHEET_COLUMNS)

    def explain(self) -> list[Step]:
        """How the looks of the caster and of the first foe are drawn at the last moment shown."""
        take = self._take
        with take.in_world():
            return [step for it in (take.room.caster, take.room.foes[0]) for step in take.stage.explain(it)]

    def close(self) -> None:
        """Free its stage and its world."""
        self._take.close()

    def _new_take(self) -> Take:
        take = Take(Room(), self._sprite, tile_px=self._tile_px, seed=self._seed, worn=self._worn)
        try:
            with take.in_world():
                take.set_up(self.cue)
        except BaseException:
            take.close()
            raise
        return take

    def _go_to(self, seconds: float) -> None:
        moment = round(max(LEAD_SECONDS + seconds, 0), 6)
        if moment < self._take.stage.clock.now:
            old, self._take, self._has_begun = self._take, self._new_take(), False
            old.close()
        with self._take.in_world():
            if moment >= LEAD_SECONDS and not self._has_begun:
                self._take.go_to(LEAD_SECONDS)
                self._has_begun = True
                self._take.play(self.cue)
            self._take.go_to(moment)
