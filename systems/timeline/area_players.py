"""Cues that lie on the ground: areas and stains."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError, cues, looks
from rampfire.components.looks.look import MAX_LIGHT_TILES
from rampfire.systems.comfort import DIMMED_LIGHT, DIMMED_OPACITY
from rampfire.systems.figures.figure import BLANK
from rampfire.systems.plan import Memo
from rampfire.systems.plan.shapes import ShapePlan, colors_of
from rampfire.systems.ramps.motion import table_at
from rampfire.systems.scene.stains import REMAINS
from rampfire.systems.tilemap.fog import Mask
from rampfire.systems.timeline.player import CuePlayer, tile_of
from rampfire.systems.timeline.props import COLLAPSE_SECONDS, PropPlayer

BORDER_TILES = 1
"""Round its shape, for its flames and its soft edge."""
NO_ORIGIN = 1e4
"""Stands for the way from an origin, to the shader, where there is none."""


class AreaPlayer(PropPlayer[cues.Area], plays=cues.Area):
    """Spreads a shape over its tiles. Only what is in sight takes time, and the player lands with the last of that."""

    def read_cue(self, cue: cues.Area) -> None:
        """Load its ramp. An entity at its origin takes it as an action."""
        self._ramp, self._spots = (
            self.context.scene.ramps.resolve(cue.ramp),
            np.array(cue.tiles, np.intp).reshape(-1, 2),
        )
        self.doer, self.reach = cue.origin, BORDER_TILES

    def places(self) -> Iterable[cues.Place | None]:
        """Its origin, and two corners of its shape."""
        corners = (self._spots.min(axis=0), self._spots.max(axis=0)) if len(self._spots) else ()
        return self.doer, *(tuple(it.tolist()) for it in corners)

    def without_bodies(self) -> CuePlayer[Any]:
        """With its origin gone, it lands all at once."""
        self.doer = None
        return self

    def earliest_start(self, previous: CuePlayer[Any] | None) -> int:
        """As an action from its origin. With none, it waits for what is on its way to any of its tiles."""
        start, struck = super().earliest_start(None), self.context.struck
        waits = (struck[it].landing for it in self.cue.tiles if it in struck) if struck and self.doer is None else ()  # type: ignore[index]
        return max([start, *waits])

    def prepare(self) -> float:
        """Find how far the front must go to each tile, round any walls."""
        self.is_shown, self.landing_share, self._level = False, 0, self.context.scene.ground.levels_shown
        if not len(spots := self._spots):
            return 0
        self._corner = spots.min(axis=0) - BORDER_TILES
        is_member = np.zeros((spots.max(axis=0) + BORDER_TILES + 1 - self._corner)[::-1], bool)
        is_member[tuple((spots - self._corner).T[::-1])] = True
        self._tiles = np.moveaxis(np.indices(is_member.shape)[::-1], 0, -1) + self._corner
        origin = self.origin if self.doer else None
        distances, self._is_open = self.context.scene.ground.spread(self._corner.tolist(), is_member.shape, origin)
        self._is_reached = is_member & self._is_open
        self._straight = np.hypot(*(self._tiles - origin).T).T if origin else np.full(is_member.shape, NO_ORIGIN)
        seen = distances[self._is_reached & self.sight.sees_each(self._tiles)]
        # Neither its start nor its end tells how far it goes out of sight.
        near, far = (float(seen.min()), float(seen.max())) if len(seen) else (0, 0)
        self._delays, travel = (np.minimum(distances, far + 1) - near) / self.cue.speed, (far - near) / self.cue.speed
        shares = np.clip((distances - near) / ((far - near) or 1), 0, 1)[self._is_reached]
        self._travel, self._is_warning = travel, self.cue.style == "warning"
        # Results wait until it has arrived on their tile, or until a warning is over.
        shares = np.maximum(shares, self._is_warning)
        self.arrivals = dict(zip(map(tuple, self._tiles[self._is_reached].tolist()), shares.tolist(), strict=True))
        self.is_shown, self.landing_share = (
            bool(len(seen)),
            1 if self._is_warning else travel / (travel + self.cue.seconds or 1),
        )
        return travel + self.cue.seconds

    def begin(self) -> None:
        """Add its light. Past the limit on flashes, both that and the shape are dimmed."""
        self._opacity, self._outline, cue = 1.0, Memo[NDArray[Any]](), self.cue
        if not (self.is_shown and self.seconds):
            return
        seen = self._tiles[self._is_reached & self.sight.sees_each(self._tiles)]
        if len(seen) and cue.strength and not self._is_warning:
            tiles, intensity = min(math.sqrt(len(seen)) / 2 + 3, MAX_LIGHT_TILES), min(cue.strength, 16)
            if not self.may_flash(tiles, intensity):
                intensity, self._opacity = min(intensity, DIMMED_LIGHT), DIMMED_OPACITY
            middle = seen[np.hypot(*(seen - seen.mean(axis=0)).T).argmin()].tolist()
            light, held = (
                looks.Light(ramp=self._ramp, tiles=tiles, intensity=intensity),
                0.8 * self.seconds - COLLAPSE_SECONDS,
            )
            self.add_prop(middle, BLANK, light, seconds=max(held, 0), shows_sprite=False)

    def pose(self, progress: float) -> None:
        """Add its shape as it is now. Its front moves with its landing, and it ends with its map."""
        if self._level != self.context.scene.ground.levels_shown:
            return
        now, stay = self.start + progress * (self.end - self.start), max(self.cue.seconds, 1e-3)
        if self._is_warning:
            elapsed = progress * (self._travel + stay)
        elif now < self.landing:
            elapsed = self._travel * (now - self.start) / (self.landing - self.start)
        else:
            elapsed = self._travel + stay * (now - self.landing) / max(self.end - self.landing, 1)
        ages: NDArray[Any] = (elapsed - self._delays) / stay
        is_seen, scene, (x, y) = self.sight.sees_each(self._tiles), self.context.scene, self._corner.tolist()
        is_open, inside = self._is_open & is_seen, self._is_reached & is_seen
        outline = self._outline.get(
            is_seen.tobytes(), lambda: inside if self._is_warning else _rounded(inside, is_open)
        )
        texels = np.dstack([outline, ages, is_open, self._straight])
        middle = self.origin if self.doer else self._spots.mean(axis=0).tolist()
        shape = ShapePlan(
            self.cue.style, (x, y), texels.astype(np.float32), colors_of(table_at(self._ramp, scene.clock.now)),
            scene.ground.layers.mark_density, self._opacity, (middle[0] + 0.5 - x, middle[1] + 0.5 - y),
            stay * min(self.cue.speed, 40),
        )  # fmt: skip
        self.context.shapes.append(shape)


def _rounded(inside: Mask, is_open: Mask) -> NDArray[Any]:
    """A mask with its steps smoothed away, which still has each tile's middle on its own side of 0.5.

    Tiles that are not open have no say, so the shape lies right up against a wall.
    """
    blurred = np.pad(np.array([inside, is_open], np.float32), ((0, 0), (1, 1), (1, 1)), "edge")
    blurred = blurred[:, :-2] + 2 * blurred[:, 1:-1] + blurred[:, 2:]
    members, counted = blurred[..., :-2] + 2 * blurred[..., 1:-1] + blurred[..., 2:]
    share = members / np.maximum(counted, 1)
    return np.asarray(share.clip(0.72 * inside, np.where(is_open & ~inside, 0.4, 1)))


class StainPlayer(CuePlayer[cues.Stain], plays=cues.Stain):
    """Leaves a mark. One that is made out of sight is found when the player gets there."""

    is_prop = True

    def read_cue(self, cue: cues.Stain) -> None:
        """Load its image and its ramp."""
        self.subject, self._mark = cue.at, self.context.scene.stains.mark_of(cue.shape, cue.ramp, cue.radius)
        if cue.shape == REMAINS and type(cue.at) is not int:
            raise RampfireError("only an entity leaves remains: give Stain one as its place")

    def prepare(self) -> float:
        """Note the map that it belongs to."""
        self._level = self.context.scene.ground.levels_shown
        return 0

    def begin(self) -> None:
        """Lay it on the ground, unless that has been replaced."""
        participant, scene = self.participants.get(self.subject), self.context.scene
        if self._level == scene.ground.levels_shown:
            scene.stains.add(self._mark, self.aim, tile_of(self.aim), participant.entity if participant else None)
