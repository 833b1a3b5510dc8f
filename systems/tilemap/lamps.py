"""The lights that shine at one moment, and the pool of light that each one casts."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import DrawPlan, TileRect
from rampfire.systems.tilemap.fine_grid import darker_edges
from rampfire.systems.tilemap.fog import Mask
from rampfire.systems.tilemap.sight import line_of_sight, on_the_near_side

# Lamps and pools are whole numbers, so that a pool can be taken out of a sum again without a trace.
STEPS_PER_TILE, STEPS_PER_COLOR, STEPS_PER_POOL = 16, 128, 256
FLICKER_RHYTHMS = 3
KEPT_POOLS = 2048


class Lamp(NamedTuple):
    """One light, in whole steps of a tile and of a color."""

    x: int
    y: int
    radius: int
    red: int
    green: int
    blue: int
    flicker: int
    """In sixteenths."""
    rhythm: int

    @property
    def reach(self) -> int:
        """How many tiles from its own its light can reach."""
        return math.ceil(self.radius / STEPS_PER_TILE) + 1

    @property
    def tile(self) -> tuple[int, int]:
        """The row and the column of the tile that it stands on."""
        return self.y // STEPS_PER_TILE, self.x // STEPS_PER_TILE


def lamps_of(plan: DrawPlan, tile_size: tuple[float, float], rect: TileRect) -> NDArray[np.int64]:
    """Rows of `Lamp`s that reach the rect. Only scenery shines from out of sight: a creature would be betrayed."""
    lights, bodies = plan.lights.rows[plan.lights.live], plan.bodies
    body = lights["body"]
    shown = np.where(bodies["remembered"][body], 1, bodies["sight"][body] * bodies["presence"][body])
    weight = plan.effects["weight"][lights["effect"]]
    strength = weight * shown * bodies["color"][body, 3] * (1 - bodies["scatter"][body]) ** 2
    place = bodies["center"][body] / tile_size + lights["offset"]
    color = np.rint(lights["color"] * strength[:, np.newaxis] * STEPS_PER_COLOR)

    low, high = ([getattr(side, end) for side in rect[::-1]] for end in ("start", "stop"))
    reaches = (np.abs(place - np.clip(place, low, high)).max(axis=1) < lights["tiles"]) & color.any(axis=1)
    steps = np.rint(np.column_stack([place, lights["tiles"]]) * STEPS_PER_TILE)
    lamps = np.column_stack([steps, color, np.rint(lights["flicker"] * 16), lights["seed"] % FLICKER_RHYTHMS])
    return np.asarray(lamps[reaches], np.int64)


def pool_of(lamp: Lamp, opaque: Mask, visible: Mask) -> NDArray[np.int32]:
    """A lamp's light, on the fine grid of the square of tiles within its reach."""
    step_x, step_y = lamp.x % STEPS_PER_TILE, lamp.y % STEPS_PER_TILE
    return _pool(opaque.tobytes(), visible.tobytes(), lamp.reach, lamp.radius, step_x, step_y)


@lru_cache(KEPT_POOLS)
def _pool(opaque: bytes, visible: bytes, reach: int, radius: int, step_x: int, step_y: int) -> NDArray[np.int32]:
    walls, in_sight = (np.frombuffer(mask, bool).reshape(2 * reach + 1, -1) for mask in (opaque, visible))
    clear = ~walls
    off_x, off_y = step_x / STEPS_PER_TILE - 0.5, step_y / STEPS_PER_TILE - 0.5
    # Sight from the four nearest tiles is blended, so that the shadows of a moving lamp glide.
    seen, total = np.zeros(clear.shape, np.float32), 0.0
    for dy, share_y in ((0, 1 - abs(off_y)), (1 if off_y > 0 else -1, abs(off_y))):
        for dx, share_x in ((0, 1 - abs(off_x)), (1 if off_x > 0 else -1, abs(off_x))):
            is_open = clear[reach + dy, reach + dx] and (clear[reach, reach + dx] or clear[reach + dy, reach])
            if share_x * share_y and (is_open or dx == dy == 0):
                seen += share_x * share_y * _sight(opaque, reach, dx, dy)
                total += share_x * share_y
    seen *= on_the_near_side(seen > 0, walls, in_sight)
    points = np.arange(-2 * reach - 1, 2 * reach + 2) / 2
    near = np.maximum(1 - np.hypot(points - off_x, points[:, np.newaxis] - off_y) * STEPS_PER_TILE / max(radius, 1), 0)
    falloff = near * near * (2 - near)
    return np.asarray(np.rint(darker_edges(seen[..., np.newaxis])[..., 0] / total * falloff * STEPS_PER_POOL), np.int32)


@lru_cache(KEPT_POOLS)
def _sight(opaque: bytes, reach: int, dx: int, dy: int) -> Mask:
    return line_of_sight(np.frombuffer(opaque, bool).reshape(2 * reach + 1, -1), reach + dy, reach + dx)
