"""Follows the hero, or stands back to show all that is known."""

import math

import arcade
import numpy as np

from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.show.scenery import TILE_PX
from rampfire.game.ui.display import Display

TILES_UP = 15
"""The zoom is the whole number that shows about this many tiles from the bottom to the top."""
LAG_SECONDS = 0.14
HUD_DOTS = 80
"""How far up the spells and the log reach."""


class FollowCamera:
    def __init__(self, display: Display, game: Game) -> None:
        self._display, self._game = display, game
        self.overview_seconds = 0.0
        """How much longer it stands back."""
        self.jump()

    def jump(self) -> None:
        self._focus, self._zoom = self._goal()

    def update(self, delta_time: float, lag_seconds: float = LAG_SECONDS) -> None:
        self.overview_seconds = max(self.overview_seconds - delta_time, 0)
        focus, zoom = self._goal()
        left = math.exp(-delta_time / lag_seconds) if lag_seconds else 0
        self._focus = focus + (self._focus - focus) * left
        # The last step is taken whole, because pixels are even only at exactly a whole zoom.
        self._zoom = zoom + (self._zoom - zoom) * left if abs(zoom - self._zoom) > 0.002 else zoom

    def lens(self) -> arcade.Camera2D:
        """On whole screen pixels, so that the map and the bodies on it move as one."""
        x, y = (np.rint(self._focus * self._zoom - np.divide(self._display.size_px, 2)) / self._zoom).tolist()
        return self._display.camera(self._zoom, x, y)

    def dots_of(self, spot: Spot) -> tuple[int, int]:
        display = self._display
        x, y = ((np.array(spot) + 0.5) * TILE_PX - self._focus) * self._zoom / display.dot_px
        return round(display.width / 2 + x), round(display.height / 2 - y)

    def _following(self, zoom: int) -> np.ndarray:
        """It leans south to lift a foe clear of the log, as far as it can without losing anyone at the top."""
        x, y = (np.array(self._game.hero.spot) + 0.5) * TILE_PX
        rows = [it.spot.y for it in (self._game.hero, *self._game.foes_in_sight())]
        half, hud = self._display.size_px[1] / 2 / zoom, HUD_DOTS * self._display.dot_px / zoom
        clearing, keeping = min(rows) * TILE_PX + half - hud, (max(rows) + 1) * TILE_PX - half
        return np.array([x, min(y, max(clearing, keeping))])

    def _goal(self) -> tuple[np.ndarray, float]:
        """Her tile and not her sprite, so that hops and lunges do not shake the view."""
        zoom = max(round(min(self._display.size_px) / (TILES_UP * TILE_PX)), 1)
        if not self.overview_seconds:
            return self._following(zoom), zoom
        known = np.argwhere(self._game.level.explored)[:, ::-1]
        fitting = float((self._display.size_px / ((np.ptp(known, axis=0) + 3) * TILE_PX)).min())
        return (known.min(axis=0) + known.max(axis=0) + 1) * TILE_PX / 2, min(math.floor(fitting) or fitting, zoom)
