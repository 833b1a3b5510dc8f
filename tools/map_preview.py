"""A whole Tiled map with its tile objects, drawn through the real stage."""

from collections.abc import Iterator

import esper

from rampfire.components import Autotile, Color
from rampfire.systems.stage import Stage
from rampfire.systems.tilemap import TiledMap
from rampfire.tools.canvas import Canvas
from rampfire.tools.output import GIF_FPS, Frame

MAX_SECONDS = 20


class MapPreview:
    """Draws a map as a game that has just loaded it would. It takes over the current esper world."""

    def __init__(self, level: TiledMap, *, scale: int, pad: int, background: Color, seed: int) -> None:
        rows, columns = level.tiles.shape
        width_px, height_px = level.tile_size if isinstance(level.tile_size, tuple) else (level.tile_size,) * 2
        self._canvas = Canvas((columns * width_px + 2 * pad) * scale, (rows * height_px + 2 * pad) * scale, zoom=scale)
        self._canvas.camera.position -= (pad, pad)
        esper.clear_database()
        self._level, self._background = level, background
        self._stage = Stage(tile_size=level.tile_size, seed=seed)
        esper.create_entity(level)
        for it in level.objects:
            if it.sprite:
                esper.create_entity(it.position, it.sprite)
        self._stage.settle()

    def still(self, time: float) -> Frame:
        """The map after this many more seconds."""
        self._stage.update(time)
        return self._canvas.capture(self._stage.draw, self._background)

    def frame_count(self) -> int:
        """How many frames of a GIF its longest animation takes."""
        shown = [it for it in (*self._level.palette, *(it.sprite for it in self._level.objects)) if it]
        images = {(it.image, it.frame) for it in shown if not isinstance(it.image, Autotile)}
        timings = [self._stage.images.get(*it).timing for it in images]
        seconds = max((it.total_seconds for it in timings if it), default=0)
        return max(round(min(seconds, MAX_SECONDS) * GIF_FPS), 1)

    def animation(self, time: float, count: int) -> Iterator[Frame]:
        """So many frames of a GIF, from `time` on."""
        return (self.still(1 / GIF_FPS if number else time) for number in range(count))
