"""Where cues show bodies, as offsets from where the world has them."""

from itertools import chain

import numpy as np

from rampfire.components.cues import Spot
from rampfire.systems.scene import RenderEntity, Scene


class Poses:
    """Writes the bodies' `cues`, `flashes` and `recoils` columns. A body with no pose is where its source has it."""

    def __init__(self, scene: Scene) -> None:
        self._table, self._bodies, self._tile_size = scene.plan.bodies, scene.bodies, np.array(scene.tile_size)
        self._writer = self._table.claim("cues")
        self._put_flash, self._put_recoil = self._table.claim("flashes").put, self._table.claim("recoils").put
        self._shards: dict[RenderEntity, RenderEntity] = {}
        """For a body that shattered while it flashed, its snapshot, on which the flash must fade too."""
        self._poses: dict[RenderEntity, tuple[float, ...]] = {}

    def set(
        self, entity: RenderEntity, x: float, y: float, hop_x: float = 0, hop_y: float = 0, opacity: float = 1
    ) -> None:
        """Have a body stand on a spot, with its sprite this many tiles away from there. It shows after `write`."""
        self._poses[entity] = x, y, hop_x, hop_y, opacity

    def clear(self, entity: RenderEntity) -> None:
        """Let a body go back to where its source has it."""
        if self._poses.pop(entity, None) and entity.row >= 0:
            self._writer.put(entity.row, (0, 0, 0, 0, 1))

    def flash(self, entity: RenderEntity, flash: tuple[float, float, float, float]) -> None:
        """Light up a body's sprite, on top of all its looks. `flash` is a color and an amount."""
        if entity.row >= 0:
            self._put_flash(entity.row, flash)
        if self._shards and (shards := self._shards.get(entity) if flash[3] else self._shards.pop(entity, None)):
            self.flash(shards, flash)

    def share_flash(self, entity: RenderEntity, snapshot: RenderEntity) -> None:
        """Let a snapshot of a body flash with it, until that flash is over."""
        if entity.override:
            self._shards = {it: shards for it, shards in self._shards.items() if shards.row >= 0} | {entity: snapshot}

    def recoil(self, entity: RenderEntity, x: float, y: float) -> None:
        """Knock a body's sprite this many tiles aside."""
        if entity.row >= 0:
            self._put_recoil(entity.row, (x * self._tile_size[0], y * self._tile_size[1]))

    def spot_of(self, entity: RenderEntity) -> Spot:
        """Where a body stands on screen, in tiles that count upward."""
        pose = self._poses.get(entity)
        return (pose[0], pose[1]) if pose else self._bodies.place_of(entity)

    def write(self, only: RenderEntity | None = None) -> None:
        """Write the offsets of every posed body, or of one."""
        if posed := [it for it in (self._poses if only is None else {only} & self._poses.keys()) if it.row >= 0]:
            rows, poses = (
                np.array([it.row for it in posed]),
                np.fromiter(chain(*map(self._poses.__getitem__, posed)), np.float64),
            )
            poses = poses.reshape(-1, 5)
            places = np.column_stack([self._table["x"][rows], self._table["y"][rows]])
            lag = (poses[:, :2] + 0.5) * self._tile_size - places
            self._writer.write(rows, lag=lag, hop=poses[:, 2:4] * self._tile_size, opacity=poses[:, 4])
