"""One game as the player sees it, in a window or offscreen."""

import math

import arcade
from arcade.gl import Framebuffer
from arcade.types import LBWH

from rampfire.game import hud
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import Action, take_turn
from rampfire.game.scene import Scene
from rampfire.game.scenery import TILE_PX

BACKGROUND = (8, 7, 16, 255)
TILES_UP = 14
"""The zoom is the whole number that shows about this many tiles from the bottom to the top."""
CAMERA_LAG_SECONDS = 0.16


class Screen:
    def __init__(
        self, game: Game, width: int, height: int, target: Framebuffer | None = None, zoom: int | None = None
    ) -> None:
        self.game, self.scene = game, Scene(game)
        self.pointer: tuple[float, float] | None = None
        self._target, self._fixed_zoom = target, zoom
        self._focus = self._hero_center()
        self.resize(width, height)

    def resize(self, width: int, height: int) -> None:
        viewport = LBWH(0, 0, max(width, 2), max(height, 2))
        self._zoom = self._fixed_zoom or max(round(min(width, height) / (TILES_UP * TILE_PX)), 1)
        self._camera = arcade.Camera2D(viewport, zoom=self._zoom, render_target=self._target)
        self._hud_camera = arcade.Camera2D(viewport, render_target=self._target)
        self._hud = hud.Hud(width, height, max(min(width // hud.WIDTH, height // hud.HEIGHT), 1))

    def act(self, action: Action) -> None:
        if turn := take_turn(self.game, action):
            self.scene.play(turn)

    def update(self, delta_time: float) -> None:
        self.scene.update(delta_time)
        focus, zoom = self._hero_center(), float(self._zoom)
        if self.scene.stage.clock.now < self.scene.overview_until:
            height, width = (side * TILE_PX for side in self.game.explored.shape)
            focus = arcade.Vec2(width, height) / 2
            zoom = min(self._camera.viewport_width / width, self._camera.viewport_height / height)
        share = 1 - math.exp(-delta_time / CAMERA_LAG_SECONDS)
        self._focus = self._focus.lerp(focus, share)
        # The last step is taken whole, because pixels are even only at exactly a whole zoom.
        gap = zoom - self._camera.zoom
        self._camera.zoom = zoom - gap * (1 - share) if abs(gap) > 0.002 else zoom

    def draw(self) -> None:
        # On whole screen pixels, the map and the bodies on it move as one.
        zoom = self._camera.zoom
        self._camera.position = round(self._focus.x * zoom) / zoom, round(self._focus.y * zoom) / zoom
        with self._camera.activate():
            self.scene.stage.draw()
        with self._hud_camera.activate():
            self._hud.draw(self.scene, self._pointed_at())

    def explored_spot_at(self, x: float, y: float) -> Spot | None:
        spot = Spot(*self.scene.stage.tile_at(x, y))
        height, width = self.game.explored.shape
        return spot if 0 <= spot.x < width and 0 <= spot.y < height and self.game.explored[spot.cell] else None

    def close(self) -> None:
        self.scene.stage.close()

    def _hero_center(self) -> arcade.Vec2:
        """Her tile and not her sprite, so that hops and lunges do not shake the view."""
        spot = self.game.hero.spot
        return arcade.Vec2(spot.x + 0.5, spot.y + 0.5) * TILE_PX

    def _pointed_at(self) -> str:
        spot = self.pointer and self.explored_spot_at(*self.pointer)
        creature = spot and self.game.visible[spot.cell] and self.game.creature_at(spot)
        if not creature:
            return ""
        return f"{creature.species.name.capitalize()}   {creature.health} / {creature.species.health}"
