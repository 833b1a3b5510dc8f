"""How the timeline makes a picture lag behind the world, or show what the world never held."""

import itertools
from typing import Any

from rampfire.components import Effect, TileMap
from rampfire.components.effect import looks_of
from rampfire.systems.bodies import HostBodies
from rampfire.systems.effects.actor import Actor, Described
from rampfire.systems.effects.cast import Cast
from rampfire.systems.effects.reader import WorldReader


class Overrides:
    """Every `keep` and `hold` needs its own `release` and `resume`. An actor of a cleared world ignores them all."""

    def __init__(self, cast: Cast, reader: WorldReader, hosted: HostBodies) -> None:
        self._cast, self._reader, self._hosted = cast, reader, hosted
        self._prop_ids = itertools.count(-1, -1)

    @property
    def restarts(self) -> int:
        """How often the world has been cleared."""
        return self._reader.restarts

    def check_world(self) -> None:
        self._reader.check_world()

    def holds(self, level: TileMap) -> bool:
        """Is this map still in the world?"""
        return level in self._reader.all_of(TileMap)

    def find(self, entity: int, now: float) -> Actor | None:
        """As it was last shown. Only an entity that has never been is read now."""
        if entity not in self._cast.actors:
            self._reader.read_one(entity, now)
        actor = self._cast.actors.get(entity)
        return actor if actor and actor.body.picture else None

    def keep(self, actor: Actor) -> None:
        """It goes on showing even if its entity is deleted."""
        actor.keepers += 1
        actor.body.write(is_plain=False)
        actor.will = self._reader.watch.components(actor.entity, even_if_dying=True) or actor.will or actor.components
        self._hosted.keep_in_place(actor.body, actor.body)

    def release(self, actor: Actor, now: float) -> None:
        actor.keepers -= 1
        if not actor.keepers:
            actor.will = ()
            self._hosted.let_go(actor.body)
            self._reread(actor, now)

    def hold(self, actor: Actor) -> None:
        """Its image and its effects stay as they show now, whatever the world does."""
        actor.holders += 1
        if actor.held is None:
            showings = (pair for pair in actor.showings.items() if pair[0] not in actor.lent)
            actor.held = {kind: (it.effect, it.looks) for kind, it in showings if it.effect}
            actor.unshown = list(actor.held.values())

    def resume(self, actor: Actor, now: float) -> None:
        actor.holders -= 1
        if not actor.holders:
            actor.held = None
            self._reread(actor, now)

    def change_held(self, actor: Actor, kind: type[Effect], effect: Effect | None, now: float) -> None:
        assert actor.held is not None
        actor.held.pop(kind, None)
        if effect:
            actor.held[kind] = effect, looks_of(effect)
        self._reread(actor, now)

    def replace_held(self, actor: Actor, described: list[Described], now: float) -> None:
        actor.held = {type(effect): (effect, looks) for effect, looks in described}
        self._reread(actor, now)

    def lend(self, actor: Actor, kind: type[Effect], effect: Effect | None, now: float) -> None:
        """Show an effect that is in no world, or with `None` take it back."""
        actor.lent.pop(kind, None)
        if effect:
            actor.lent[kind] = effect
        self._reread(actor, now)

    def add_prop(self, *components: Any, now: float) -> Actor:
        """An actor with no entity. It lasts until its `release`."""
        actor = self._cast.add(next(self._prop_ids))
        actor.keepers, actor.will = 1, components
        self._reread(actor, now)
        return actor

    def _reread(self, actor: Actor, now: float) -> None:
        if self._cast.actors.get(actor.entity) is actor:
            self._reader.reread(actor.entity, now)
