"""Where the camera looks: at the hero and her foes, or at all that is known."""

import math

import arcade
import numpy as np

from rampfire.game.rules.catalog import BOSS
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.show.scenery import TILE_PX
from rampfire.game.ui.display import Display
from rampfire.systems.stage import FollowCamera, Stage

LAG_SECONDS = 0.14
SPELLS_TILES, BOSS_BAR_TILES = 1.5, 2
"""It tries to keep foes this far from the bottom and the top."""
Focus = tuple[float, float]
"""The place in the middle of the screen, in tiles."""


class Framing:
    """Aims a `FollowCamera`. In play a pixel of the art is one dot, as the interface's are."""

    def __init__(self, display: Display, stage: Stage, game: Game) -> None:
        self._display, self._stage, self._game = display, stage, game
        self.overview_seconds = 0.0
        """How much longer it stands back."""
        self.jump()

    def jump(self) -> None:
        self._size, display = self._display.size_px, self._display
        self.focus, zoom = self._goal()
        """Where it is on its way to."""
        self.lens: FollowCamera = FollowCamera(
            self._stage, self.focus, zoom=zoom, viewport=display.viewport, render_target=display.target
        )

    def update(self, delta_time: float) -> None:
        self.overview_seconds, comfort = max(self.overview_seconds - delta_time, 0), self._stage.comfort
        self.focus, self.lens.target_zoom = self._goal()
        self.lens.target, self.lens.seconds = self.focus, comfort.swing(comfort.seconds(LAG_SECONDS))
        self.lens.update(delta_time)

    def fitted(self) -> arcade.Camera2D:
        """The camera, for the window as it is now."""
        if self._size != self._display.size_px:
            self.jump()
        return self.lens

    def dots_of(self, spot: Spot) -> tuple[int, int]:
        """Where a tile's middle is right now."""
        display, lens = self._display, self.lens
        x, y = np.subtract(self._stage.center_of(*spot), lens.position) * lens.zoom * display.pixel_ratio
        return round(display.width / 2 + x / display.dot_px), round(display.height / 2 - y / display.dot_px)

    def _following(self) -> Focus:
        """The focus in play: her tile, moved to keep her foes in view. Her sprite would shake it with each lunge."""
        hero, reach = self._game.hero.spot, self._display.height / TILE_PX / 2 - 0.5
        foes = self._game.foes_in_sight()
        rows, top = [hero.y, *(it.spot.y for it in foes)], BOSS_BAR_TILES if any(it.key == BOSS for it in foes) else 0.5
        lowest, highest = max(rows) + top - reach, min(rows) - SPELLS_TILES + reach
        return hero.x, (lowest + highest) / 2 if lowest > highest else min(max(hero.y, lowest), highest)

    def _goal(self) -> tuple[Focus, float]:
        display = self._display
        if not self.overview_seconds:
            return self._following(), display.dot_px / display.pixel_ratio
        known = np.argwhere(self._game.level.explored)[:, ::-1]
        fitting = float((display.size_px / ((np.ptp(known, axis=0) + 3) * TILE_PX)).min())
        x, y = ((known.min(axis=0) + known.max(axis=0)) / 2).tolist()
        return (x, y), max(min(math.floor(fitting) or fitting, display.dot_px), 0.01) / display.pixel_ratio
