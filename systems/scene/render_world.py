"""The entities that have something to show, and which of them have changed."""

import itertools
import math
from copy import copy
from dataclasses import replace
from weakref import WeakSet

from rampfire.components import Effect
from rampfire.components.looks import Look
from rampfire.systems.plan import DrawPlan
from rampfire.systems.scene.clock import Clock
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.instance import EffectInstance


class RenderWorld:
    """Our own side of the esper world: a `RenderEntity`, with a row of the plan's bodies, for each thing to draw."""

    def __init__(self, plan: DrawPlan, clock: Clock) -> None:
        self._bodies, self._clock = plan.bodies, clock
        self.entities: dict[int, RenderEntity] = {}
        """By id, those that stand for esper's entities."""
        self.by_row: dict[int, RenderEntity] = {}
        """Those, and the props and snapshots."""
        self.changed: dict[RenderEntity, None] = {}
        """Those whose items the effects system must build anew, in order."""
        self.described_again: list[tuple[RenderEntity, EffectInstance]] = []
        """Effects whose looks alone have changed."""
        self.watchers: dict[int, WeakSet[RenderEntity]] = {}
        """By an entity's id, those whose looks reach to its body."""
        self._prop_ids = itertools.count(-1, -1)

    def add(self, entity_id: int | None = None) -> RenderEntity:
        """Add a render entity with no body yet. Without an id it is a prop, which no esper world holds."""
        entity = RenderEntity(entity_id or next(self._prop_ids), self._bodies.add())
        if entity_id:
            self.entities[entity_id] = entity
        return self._enlist(entity)

    def snapshot(self, entity: RenderEntity) -> RenderEntity:
        """Add a copy of an entity as it looks now, which no later change to the original reaches."""
        instances = {kind: copy(instance) for kind, instance in entity.instances.items()}
        row, now = self._bodies.add(like=entity.row), self._clock.now
        twin = replace(entity, row=row, frozen_at=now, instances=instances, rows=[], due=math.inf, override=None)
        return self._enlist(twin)

    def wear(self, prop: RenderEntity, kind: type[Effect], looks: tuple[Look, ...], seconds: float) -> None:
        """Put looks on a prop for this long. `kind` gives their entrance and exit."""
        instance = prop.instances[kind] = EffectInstance(kind, self._clock.now)
        instance.looks = looks
        instance.end_at(self._clock.now + seconds)

    def remove(self, entity: RenderEntity) -> None:
        """Take an entity out, with all of its rows. Doing it twice is harmless."""
        if entity.row < 0:
            return
        for table, row in [*entity.rows, (self._bodies, entity.row)]:
            table.remove(row)
        del self.by_row[entity.row]
        self.changed.pop(entity, None)
        if self.entities.get(entity.id) is entity:
            del self.entities[entity.id]
            self.tell_watchers(entity)
        entity.row, entity.rows, entity.assets = -1, [], {}

    def tell_watchers(self, entity: RenderEntity) -> None:
        """Have the looks that reach to an entity's body built anew, since that has come, gone or changed."""
        for watcher in self.watchers.pop(entity.id, ()):
            self.mark_changed(watcher)

    def mark_changed(self, entity: RenderEntity) -> None:
        """Have an entity's items built anew, unless it has been removed."""
        if entity.row >= 0:
            self.changed[entity] = None

    def settle(self) -> None:
        """Finish every entrance and exit."""
        now = self._clock.now
        for entity in self.entities.values():
            for instance in entity.instances.values():
                if now < instance.easing_until(now):
                    instance.settle(now)
                    self.changed[entity] = None

    def _enlist(self, entity: RenderEntity) -> RenderEntity:
        self.by_row[entity.row], self.changed[entity] = entity, None
        return entity
