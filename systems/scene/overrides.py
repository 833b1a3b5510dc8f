"""How the timeline makes a picture lag behind the world."""

from collections.abc import Mapping

from rampfire.components import Effect
from rampfire.systems.plan import Table
from rampfire.systems.scene.clock import Clock
from rampfire.systems.scene.entity import Override, RenderEntity
from rampfire.systems.scene.host_lists import HostLists
from rampfire.systems.scene.instance import Described
from rampfire.systems.scene.render_world import RenderWorld
from rampfire.systems.scene.sync import WorldSync


class Overrides:
    """Keeps entities on screen for the timeline, and holds their looks still.

    Only a kept entity can be held, and every `hold` needs its own `resume`. An entity of a cleared world
    ignores them all.
    """

    def __init__(self, world: RenderWorld, sync: WorldSync, lists: HostLists, bodies: Table, clock: Clock) -> None:
        self._world, self._sync, self._lists, self._clock = world, sync, lists, clock
        self._put = bodies.claim("overrides").put

    def keep(self, entity: RenderEntity) -> None:
        """Go on showing an entity, with the components that it has now, even if it is deleted."""
        if entity.override is None:
            entity.override = Override(entity.components)
            self._put(entity.row, (True, False))
        # Reading them also notes them in its override.
        self._sync.components_of(entity.id)
        if entity.position is None:
            self._lists.keep_in_place(entity, entity)

    def release(self, entity: RenderEntity) -> None:
        """Stop keeping an entity, and catch up with what the world did to it meanwhile."""
        override, entity.override = _override_of(entity), None
        self._lists.let_go(entity)
        self._catch_up(entity, override)

    def hold(self, entity: RenderEntity) -> None:
        """Keep its image, its color and its effects as they show now, whatever the world does."""
        override = _override_of(entity)
        override.holders += 1
        if override.held is None and entity.row >= 0:
            shown = entity.instances
            override.held = {kind: (it.effect, it.looks) for kind, it in shown.items() if it.effect} if shown else {}
            self._put(entity.row, (True, True))

    def resume(self, entity: RenderEntity) -> None:
        """Undo one `hold`."""
        override = _override_of(entity)
        override.holders -= 1
        if not override.holders:
            override.held = None
            self._catch_up(entity, override)

    def show_held(self, entity: RenderEntity, effects: Mapping[type[Effect], Described]) -> None:
        """Show these in place of the effects that it is held with."""
        override = _override_of(entity)
        override.held, override.is_behind = dict(effects), True
        entity.show((), self._clock)
        self._world.mark_changed(entity)

    def _catch_up(self, entity: RenderEntity, override: Override) -> None:
        if entity.row >= 0:
            self._put(entity.row, (entity.override is not None, False))
            if override.is_behind:
                self._sync.read_again(entity)


def _override_of(entity: RenderEntity) -> Override:
    assert entity.override, "it is not kept"
    return entity.override
