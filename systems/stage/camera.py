"""A camera that follows an entity."""

import math
from typing import Any

import arcade

from rampfire.components import checks
from rampfire.systems.stage.stage import Stage
from rampfire.systems.timeline.screen_players import SHAKE_HZ

CUT_SCREENS = 1.5
"""If its target jumps this far, as after a teleport or on a new level, it cuts and does not glide."""


class FollowCamera(arcade.Camera2D):
    """An `arcade.Camera2D` that glides after an entity or a tile, and always rests on a whole screen pixel.

    Call its `update` after the stage's. Write `target`, `zoom`, `target_zoom` or `seconds` at any time.

    Args:
        stage: The stage that it looks at.
        target: An entity, which it follows as that is shown, or a tile (x, y).
        zoom: Screen pixels to each world pixel.
        seconds: How far it lags behind. In this time it makes up two thirds of the way.
        stays_on_map: Whether it stops at the map's edges, and so shows nothing past them.
        **options: Any other arguments of `arcade.Camera2D`.

    Attributes:
        target_zoom: The zoom that it is easing toward.
    """

    def __init__(
        self, stage: Stage, target: int | tuple[float, float] | None = None, *, zoom: float = 1, seconds: float = 0.12,
        stays_on_map: bool = False, **options: Any,
    ) -> None:  # fmt: skip
        super().__init__(zoom=checks.number("zoom", zoom, 1e-3), **options)
        self._stage, self.target, self.target_zoom, self.stays_on_map = stage, target, zoom, stays_on_map
        self.seconds = seconds
        self._last_zoom = self.zoom
        """Tells a write of the host's to `zoom` from its own."""
        self._aim: tuple[float, float] | None = None
        self._at, self._shake = (0.0, 0.0), (0.0, 0.0, 0.0)
        self._first_row = 0
        """Where row 0 lay when it was last aimed. On a `y_down` stage, that moves with the height of the map."""
        self.update(0)

    def shake(self, strength: float = 0.2, seconds: float = 0.3) -> None:
        """Shake all that is drawn under it, by up to `strength` tiles, as far as the comfort settings allow."""
        self._shake = checks.not_negative("strength", strength), checks.not_negative("seconds", seconds), 0

    def cut(self) -> None:
        """Jump to its target and its zoom at once."""
        self._aim = None
        self.zoom = self._last_zoom = self.target_zoom if self.zoom == self._last_zoom else self.zoom
        self.target_zoom = self.zoom
        self.update(0)

    def update(self, delta_time: float) -> None:
        """Glide on by some seconds. The rate of updates hardly changes where it gets to."""
        lag, aim = checks.not_negative("seconds", self.seconds), self._aimed_at()
        left = math.exp(-checks.not_negative("delta_time", delta_time) / lag) if lag else 0
        if self.zoom != self._last_zoom:
            self.target_zoom = self.zoom
        zoom = checks.number("target_zoom", self.target_zoom, 1e-3)
        eased = zoom * (self.zoom / zoom) ** (0 if self._stage.comfort.reduced_motion else left)
        self.zoom = self._last_zoom = zoom if abs(eased / zoom - 1) < 1e-3 else eased
        was_moved, self._first_row = self._have_rows_moved(), self._stage.scene.grid.flip(0)
        far = CUT_SCREENS * self.viewport_width / self.zoom
        if aim and (self._aim is None or was_moved or math.dist(aim, self._aim) > far):
            self._at = self._aim = aim
        elif aim and self._aim:
            # The exact answer for a target that moves steadily from where it was to where it is.
            behind = (1 - left) * lag / delta_time if delta_time else 1
            x, y = (
                new + (at - old) * left - (new - old) * behind
                for at, old, new in zip(self._at, self._aim, aim, strict=True)
            )
            self._at, self._aim = (x, y), aim
        if self._aim:
            self.position = self._on_pixels(delta_time)

    def use(self) -> None:
        """Draw under this camera from now on, as `activate` does for a block."""
        if self._have_rows_moved():
            self.update(0)
        super().use()

    def _have_rows_moved(self) -> bool:
        return bool(self._first_row != self._stage.scene.grid.flip(0))

    def _aimed_at(self) -> tuple[float, float] | None:
        """Its target, in world pixels. While its entity has no body, that is where it was last aimed."""
        stage, target = self._stage, self.target
        if isinstance(target, int):
            return (
                stage.center_of(*stage.shown_at(target))
                if stage.scene.is_current and stage.scene.find(target)
                else self._aim
            )
        return self._aim if target is None else stage.center_of(*checks.pair("target", target))

    def _on_pixels(self, delta_time: float) -> tuple[float, float]:
        (strength, seconds, age), scene = self._shake, self._stage.scene
        self._shake = strength, seconds, (age := age + delta_time)
        tiles = scene.comfort.shake_tiles(strength) * max(1 - age / seconds, 0) ** 2 if seconds else 0
        scale, places = self.zoom * self._window.get_pixel_ratio(), []
        views = self.viewport_width / self.zoom, self.viewport_height / self.zoom
        for at, view, count, side, hz in zip(
            self._at, views, scene.ground.shape[::-1], scene.tile_size, SHAKE_HZ, strict=True
        ):
            middle = at
            if self.stays_on_map and scene.ground.level:
                middle = min(max(at, view / 2), count * side - view / 2) if count * side > view else count * side / 2
            # It is the view's corner that must lie on a pixel, since a window may be an odd number of them wide.
            corner = middle + tiles * side * math.sin(math.tau * hz * age) - view / 2
            places.append(round(corner * scale) / scale + view / 2)
        return places[0], places[1]
