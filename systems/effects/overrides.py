"""How the timeline makes a picture lag behind the world, or show what the world never held."""

import itertools
from typing import Any

from rampfire.components import Effect, TileMap
from rampfire.components.effect import looks_of
from rampfire.systems.effects.actor import Actor
from rampfire.systems.effects.cast import Cast
from rampfire.systems.effects.override import Override
from rampfire.systems.effects.reader import WorldReader
from rampfire.systems.effects.showing import Described
from rampfire.systems.scene import HostLists


class Overrides:
    """Every `keep` and `hold` needs its own `release` and `resume`. An actor of a cleared world ignores them all."""

    def __init__(self, cast: Cast, reader: WorldReader, lists: HostLists) -> None:
        self._cast, self._reader, self._lists = cast, reader, lists
        self._prop_ids = itertools.count(-1, -1)

    @property
    def restarts(self) -> int:
        """How often the world has been cleared."""
        return self._reader.restarts

    def check_world(self) -> None:
        self._reader.check_world()

    def has_map(self, level: TileMap) -> bool:
        """Is this map still in the world?"""
        return level in self._reader.all_of(TileMap)

    def find(self, entity: int, now: float) -> Actor | None:
        """As it was last shown. Only an entity that has never been is read now."""
        if entity not in self._cast.actors:
            self._reader.read_one(entity, now)
        actor = self._cast.actors.get(entity)
        return actor if actor and actor.body.picture else None

    def keep(self, actor: Actor) -> None:
        """It goes on showing even if its entity is deleted. Only a kept actor can be held or lent to."""
        override = actor.override = actor.override or Override(components=actor.components)
        override.keepers += 1
        override.components = self._reader.watch.components(actor.entity, even_if_dying=True) or override.components
        actor.body.write(is_plain=False)
        self._lists.keep_in_place(actor.body, actor.body)

    def release(self, actor: Actor, now: float) -> None:
        (override := self.of(actor)).keepers -= 1
        if not override.keepers:
            actor.override = None
            self._lists.let_go(actor.body)
            self._reread(actor, now)

    def hold(self, actor: Actor) -> None:
        """Its image and its effects stay as they show now, whatever the world does."""
        (override := self.of(actor)).holders += 1
        if override.held is None:
            showings = (pair for pair in actor.showings.items() if pair[0] not in override.lent)
            override.held = {kind: (it.effect, it.looks) for kind, it in showings if it.effect}

    def resume(self, actor: Actor, now: float) -> None:
        (override := self.of(actor)).holders -= 1
        if not override.holders:
            override.held = None
            self._reread(actor, now)

    def change_held(self, actor: Actor, kind: type[Effect], effect: Effect | None, now: float) -> None:
        held = self.of(actor).held
        assert held is not None
        held.pop(kind, None)
        if effect:
            held[kind] = effect, looks_of(effect)
        self._show(actor, now)

    def replace_held(self, actor: Actor, described: list[Described], now: float) -> None:
        self.of(actor).held = {type(effect): (effect, looks) for effect, looks in described}
        self._show(actor, now)

    def lend(self, actor: Actor, effect: Effect, now: float) -> None:
        """Show an effect that is in no world, in place of any other of its class."""
        self.of(actor).lent[type(effect)] = effect
        self._show(actor, now)

    def take_back(self, actor: Actor, effect: Effect, now: float) -> None:
        if (lent := self.of(actor).lent).get(type(effect)) is effect:
            del lent[type(effect)]
            self._show(actor, now)

    def add_prop(self, *components: Any, now: float) -> Actor:
        """An actor with no entity. It lasts until its `release`."""
        actor = self._cast.add(next(self._prop_ids))
        actor.override = Override(keepers=1, components=components)
        self._reread(actor, now)
        return actor

    @staticmethod
    def of(actor: Actor) -> Override:
        assert actor.override, "it is not kept"
        return actor.override

    def _show(self, actor: Actor, now: float) -> None:
        if self._cast.actors.get(actor.entity) is actor:
            actor.show((), now)
            self._cast.mark_changed(actor)

    def _reread(self, actor: Actor, now: float) -> None:
        if self._cast.actors.get(actor.entity) is actor:
            self._reader.reread(actor.entity, now)
