"""Keeps the cast in step with the world."""

from collections.abc import Container, Iterable
from typing import Any, TypeVar

import esper

from rampfire.components import Effect, Position, RampfireError, Sprite, TileMap
from rampfire.components.covers import Cover
from rampfire.components.tracking import Journal, Tracked
from rampfire.systems.effects.actor import Actor
from rampfire.systems.effects.cast import Cast
from rampfire.systems.effects.host import HostComponents
from rampfire.systems.scene import HostBodies, PlacedBodies, mix_seeds
from rampfire.systems.scene.watch import WorldWatch
from rampfire.systems.tilemap import Ground

Component = TypeVar("Component")
_SPRITE_FIELDS_THAT_ITEMS_USE = frozenset({"image", "frame", "ramp", "scale", "seed", "remembered"})


class WorldReader:
    """The watch says which entities changed. What they hold now is always read from esper itself."""

    def __init__(self, cast: Cast, placed: PlacedBodies, hosted: HostBodies, ground: Ground, seed: int) -> None:
        self._cast, self._placed, self._hosted, self._ground, self._seed = cast, placed, hosted, ground, seed
        self.watch = WorldWatch()
        # `type` finds a class that was added in place of an instance, which esper accepts without a word.
        for kind in (Position, Sprite, Effect, TileMap, Cover, type):
            self.watch.add(kind)
        self.host = HostComponents(self.watch)
        self.restarts = 0
        self.maps: list[TileMap] = []
        self.covers: list[Cover] = []
        self.stale: set[int] = set()
        """Entities to read again. One that fails stays here, and so fails again until it is mended."""

    def read_changes(self, now: float) -> None:
        """One bad entity holds up no other: the first error is raised after all have been tried."""
        self._forget_a_cleared_world()
        rewound: set[int] = set()
        if changes := self.watch.poll():
            if changes.restructured:
                self.stale |= changes.restructured
                self.maps, self.covers = self.all_of(TileMap), self.all_of(Cover)
            self.stale.update(self.host.rebound(changes.written))
            self._apply_writes(changes.written)
            rewound = {key for key, names in changes.written.items() if "seconds" in names}
        self.stale.update(self.host.swapped())
        if self.stale:
            self._read_stale(rewound, now)

    def read_one(self, entity: int, now: float) -> None:
        """Catch up with one entity between updates, at a cost that does not depend on the others."""
        self.check_world()
        components = self.watch.components(entity, even_if_dying=True)
        if components and not self._is_up_to_date(entity, components):
            # Stale, because it may be gone again before the watch has ever seen it.
            self.stale.add(entity)
            self._read(entity, components, (), now)

    def reread(self, entity: int, now: float) -> None:
        """For an override. A failure waits for the next update to be raised, so that it cannot strand a cue."""
        try:
            self._read(entity, self._components(entity), (), now)
        except Exception:
            self.stale.add(entity)

    def check_world(self) -> None:
        if not self.watch.is_current:
            raise RampfireError(f"this stage shows the world {self.watch.name!r}, not {esper.current_world!r}")
        self._forget_a_cleared_world()

    def all_of(self, kind: type[Component]) -> list[Component]:
        entities = sorted(set(self.watch.entities_with(kind)))
        return [it for entity in entities for it in self.watch.components(entity) if isinstance(it, kind)]

    def _read_stale(self, rewound: Container[int], now: float) -> None:
        failures: dict[int, Exception] = {}
        for entity in sorted(self.stale):
            try:
                self._read(entity, self._components(entity), rewound, now)
            except Exception as error:
                error.add_note(f"while showing entity {entity}")
                failures[entity] = error
        self.stale = set(failures)
        if failures:
            raise failures[min(failures)]

    def _components(self, entity: int) -> tuple[Any, ...]:
        """What the world holds or, for a kept actor whose entity is gone, what it last held."""
        actor = self._cast.actors.get(entity)
        if not (override := actor and actor.override):
            return self.watch.components(entity)
        override.components = self.watch.components(entity, even_if_dying=True) or override.components
        return override.components

    def _forget_a_cleared_world(self) -> None:
        if self.watch.take_restart():
            self.restarts += 1
            self.maps, self.covers = [], []
            self.host.forget_sprites()
            self._ground.forget_reveals()
            for entity in list(self._cast.actors):
                self._cast.remove(entity)

    def _is_up_to_date(self, entity: int, components: tuple[Any, ...]) -> bool:
        """A host's sprite reports no writes, so only a body placed by our own components can be."""
        actor = self._cast.actors.get(entity)
        if actor is None or actor.position is None or entity in self.stale:
            return False
        is_unchanged = list(map(id, components)) == list(map(id, actor.components))
        return is_unchanged and not any(map(self.watch.was_written, components))

    def _apply_writes(self, written: Journal) -> None:
        """Writes that touch only a body's own row are applied here. Any other makes its entity stale."""
        rows, positions = [], []
        for key, names in written.items():
            for entity in self.watch.owners(key):
                actor = self._cast.actors.get(entity)
                if not (actor and actor.position and actor.sprite):
                    self.stale.add(entity)
                elif key == id(actor.position):
                    rows.append(actor.body.row)
                    positions.append(actor.position)
                elif key == id(actor.sprite) and not actor.is_held and names.isdisjoint(_SPRITE_FIELDS_THAT_ITEMS_USE):
                    self._placed.pose(actor.body, entity, actor.position, actor.sprite)
                else:
                    self.stale.add(entity)
        if rows:
            self._placed.move(rows, positions)

    def _read(self, entity: int, components: tuple[Any, ...], rewound: Container[int], now: float) -> None:
        """Make one actor match its entity. Doing it twice is harmless."""
        if (kind := _first(type, components)) and issubclass(kind, Tracked):
            raise RampfireError(f"entity {entity} was given the class {kind.__name__}; add {kind.__name__}() instead")
        position, sprite = _first(Position, components), _first(Sprite, components)
        effects = [*self.host.effects_of(components), *(it for it in components if isinstance(it, Effect))]
        host_sprite = self.host.sprite_of(entity, components)

        actor = self._cast.actors.get(entity)
        if not (sprite or effects or host_sprite is not None or (actor and (position or actor.override))):
            self._cast.remove(entity)
            return
        actor = actor or self._cast.add(entity)
        actor.components, actor.position, actor.sprite = components, None, None
        try:
            if host_sprite is None:
                self._place(actor, position, sprite)
            else:
                self._hosted.fill(actor.body, host_sprite, entity, mix_seeds(self._seed, entity))
        finally:
            self._cast.read_effects(actor, effects, rewound, now)

    def _place(self, actor: Actor, position: Position | None, sprite: Sprite | None) -> None:
        """Fill its body from our own components."""
        body = actor.body
        if actor.is_held and body.picture is not None:
            self._placed.fill_held(body, position, sprite)
            actor.position, actor.sprite = position, sprite
            return
        self._hosted.forget(body)
        body.picture, body.is_placed = None, False
        if position and sprite:
            self._placed.fill(body, actor.entity, position, sprite)
            actor.position, actor.sprite = position, sprite
        elif position:
            self._placed.fill_unseen(body, actor.entity, position)


def _first(kind: type[Component], components: Iterable[Any]) -> Component | None:
    for component in components:
        if isinstance(component, kind):
            return component
    return None
