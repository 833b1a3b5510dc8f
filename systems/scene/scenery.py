"""Keeps scenery that is out of sight as the player last saw it."""

from typing import Any

import numpy as np

from rampfire.systems.plan import Changes, Rows, Table
from rampfire.systems.scene.bodies import Bodies
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.render_world import RenderWorld
from rampfire.systems.tilemap import Ground
from rampfire.systems.tilemap.sight import are_seen, stand_on


class Scenery:
    """Scenery that changes behind the player's back stays hidden, and a *ghost* shows it as it was, until she looks."""

    def __init__(self, world: RenderWorld, bodies: Bodies, ground: Ground, table: Table) -> None:
        self.world, self.bodies, self._ground, self._table = world, bodies, ground, table
        self.set_known = table.claim("memory").write
        self.ghosts: list[RenderEntity] = []
        self._changes = Changes(table, "center", "span", "remembered", "is_known")
        self._levels_shown, self._fog_version = 0, -1
        self._told: list[Any] = []

    def before_change(self, rows: Rows) -> None:
        """Call it before these bodies are changed or removed."""
        table = self._table
        if self._ground.level and len(rows := rows[table["is_known"][rows] & table["remembered"][rows]]):
            for row in rows[~self._ground.would_see(rows) & (table["presence"][rows] > 0)].tolist():
                if (entity := self.world.by_row[row]).figure:
                    self.ghosts.append(ghost := self.world.snapshot(entity))
                    ghost.instances = {}
            self.set_known(rows, is_known=False, was_changed=True)

    def before_change_of(self, entity: RenderEntity) -> None:
        """Call it before one entity's body is changed or removed."""
        if entity.row >= 0 and self._table["is_known"].item(entity.row):
            self.before_change(np.array([entity.row]))

    def learn(self, tiles: Any) -> None:
        """Have the player know of whatever stands on these tiles, which are a numpy index, from the next `resolve`."""
        self._told.append(tiles)

    def resolve(self) -> None:
        """Note the scenery that is in sight, or that the player has learned of, and lay its ghosts."""
        ground, table = self._ground, self._table
        if (fog := ground.fog) is None or ground.levels_shown != self._levels_shown:
            self.start_over()
        if fog and (self._changes.take() is not None or self._told or fog.version != self._fog_version):
            told, self._told, self._fog_version = self._told, [], fog.version
            if len(rows := np.flatnonzero(table.live & table["remembered"] & ~table["is_known"])):
                # What is built on ground that she has only been told of, as a town is, is part of what she was told.
                is_told = ~table["was_changed"][rows] & ~are_seen(table, rows, fog.was_seen, ground.tile_size)
                self.set_known(rows[is_told | self._are_learned(rows, told)], is_known=True)
            if self.ghosts:
                are_laid = self._are_learned(np.array([it.row for it in self.ghosts]), told).tolist()
                for ghost in (it for it, is_laid in zip(self.ghosts, are_laid, strict=True) if is_laid):
                    self.world.remove(ghost)
                self.ghosts = [it for it in self.ghosts if it.row >= 0]

    def start_over(self) -> None:
        """Have all scenery known as it is, as on a new map."""
        while self.ghosts:
            self.world.remove(self.ghosts.pop())
        if self._ground.fog:
            self.set_known(np.flatnonzero(self._table.live & self._table["remembered"]), is_known=True)
        self._levels_shown = self._ground.levels_shown

    def _are_learned(self, rows: Rows, told: list[Any]) -> Any:
        ground = self._ground
        assert ground.fog
        are_learned = are_seen(self._table, rows, ground.fog.visible, ground.tile_size)
        for tiles in told:
            are_learned |= stand_on(self._table, rows, tiles, ground.shape, ground.tile_size)
        return are_learned
