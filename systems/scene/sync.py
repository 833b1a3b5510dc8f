"""The first step of a frame: brings the render world up to date with esper's."""

from collections.abc import Container, Iterable
from itertools import compress, repeat
from typing import Any, TypeVar

import esper
import numpy as np

from rampfire.components import Effect, Highlight, Lively, Position, RampfireError, Sprite, TileMap, Weather
from rampfire.components.covers import Cover
from rampfire.components.effect import looks_of
from rampfire.components.tracking import Checked, Journal
from rampfire.systems.figures import Figures
from rampfire.systems.plan import DrawPlan, Memo, Rows
from rampfire.systems.scene.animator import Animator
from rampfire.systems.scene.bodies import COLUMN_FIELDS, MOVING_FIELDS, Bodies, mix_seeds
from rampfire.systems.scene.clock import Clock
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.host_components import HostComponents
from rampfire.systems.scene.host_sprites import HostSprites
from rampfire.systems.scene.render_world import RenderWorld
from rampfire.systems.scene.scenery import Scenery
from rampfire.systems.scene.watch import WorldWatch

Component = TypeVar("Component")


class WorldSync:
    """Reads what changed. A written field costs only itself; any other change has its entity read whole."""

    def __init__(
        self, world: RenderWorld, bodies: Bodies, host_sprites: HostSprites, plan: DrawPlan, clock: Clock,
        figures: Figures, animator: Animator, scenery: Scenery, seed: int,
    ) -> None:  # fmt: skip
        self._world, self._bodies, self._host_sprites, self._table = world, bodies, host_sprites, plan.bodies
        self._clock, self._figures, self._animator, self._seed = clock, figures, animator, seed
        self._scenery, self._is_still = scenery, False
        self._unchanged: set[int] = set()
        """Those of the stale entities that the host has not touched, so that the player's memory of them holds."""
        # `type` finds a class that was added in place of an instance, which esper accepts without a word.
        self.watch = WorldWatch(Position, Sprite, Lively, Effect, TileMap, Cover, Highlight, Weather, type)
        self.host = HostComponents(self.watch)
        self.maps: list[TileMap] = []
        self.covers: list[Cover] = []
        self.marks: tuple[list[Highlight], list[Weather]] = [], []
        self.stale: set[int] = set()
        """The entities to read whole. One that fails stays here, and so fails again until it is mended."""
        self._rows: dict[int, int] = {}
        """By the `id` of a `Position` or a `Sprite` that only one entity has, its body's row."""

    def run(self, *, is_still: bool) -> None:
        """Read every change. One bad entity holds up no other: the first error is raised after all have been tried.

        While `is_still`, as under reduced motion, nothing is `Lively`.
        """
        rewound: Container[int] = ()
        if is_still != self._is_still:
            self._is_still = is_still
            self.stale.update(self.watch.entities_with(Lively))
        if (changes := self.watch.poll()) and changes.restructured:
            self.stale |= changes.restructured
            self._unchanged -= changes.restructured
            self.maps, self.covers = self._all_of(TileMap), self._all_of(Cover)
            self.marks = self._all_of(Highlight), self._all_of(Weather)
        if self.maps:
            self._follow(self.maps[0])
        if changes:
            self._written_rows = Memo[Rows]()
            for name, written in [*changes.written[Position].items(), *changes.written[Sprite].items()]:
                self._write_column(name, written)
            self.stale.update(*(self.watch.owners(it) for by_id in changes.written[Lively].values() for it in by_id))
            rewound = changes.written[Effect].get("seconds", ())
            self._describe_again(changes.written[Effect], rewound)
        self.stale.update(self.host.swapped())
        if not self.stale:
            return
        failures: dict[int, Exception] = {}
        for entity_id in sorted(self.stale):
            try:
                self._read(entity_id, self.components_of(entity_id), rewound)
            except Exception as error:
                error.add_note(f"while showing entity {entity_id}")
                failures[entity_id] = error
        self.stale, self._unchanged = set(failures), set()
        if failures:
            raise failures[min(failures)]

    def read_all_again(self) -> None:
        """Have every entity read whole in the next run, though the host has changed none."""
        self._unchanged |= self._world.entities.keys() - self.stale
        self.stale.update(self._world.entities)

    def follow_newest_map(self) -> None:
        """Count rows as the world's map needs, even one that is newer than the last update."""
        for level in self.watch.newest(TileMap)[:1]:
            self._follow(level)

    def read_one(self, entity_id: int) -> RenderEntity | None:
        """Catch up with one entity between updates, at a cost that does not depend on the others."""
        components, entity = self.watch.components(entity_id, even_if_dying=True), self._world.entities.get(entity_id)
        # A host's sprite reports no writes, so only a body made from our own components can be known to be current.
        known = entity.components if entity and entity.position and entity_id not in self.stale else ()
        if components and not self.watch.is_unchanged(known, components):
            # Stale, because it may be gone again before the watch has ever seen it.
            self.stale.add(entity_id)
            self._read(entity_id, components, ())
        return self._world.entities.get(entity_id)

    def read_again(self, entity: RenderEntity) -> None:
        """Read an entity as its override ends. A failure waits for the next update, so it cannot strand a cue."""
        try:
            self._read(entity.id, self.components_of(entity.id), ())
        except Exception:
            self.stale.add(entity.id)

    def components_of(self, entity_id: int) -> tuple[Any, ...]:
        """What the world holds for an entity or, for a kept one that is gone, what it last held."""
        entity = self._world.entities.get(entity_id)
        if not (override := entity and entity.override):
            return self.watch.components(entity_id)
        override.components = self.watch.components(entity_id, even_if_dying=True) or override.components
        return override.components

    def check_world(self) -> bool:
        """Raise unless our world is the current one, and return whether it has been cleared since the last call."""
        if not self.watch.is_current:
            raise RampfireError(f"this stage shows the world {self.watch.name!r}, not {esper.current_world!r}")
        # After `clear_database` the ids name new entities, so nothing that we kept of the old ones may stay.
        if is_cleared := self.watch.take_restart():
            self.maps, self.covers, self.marks = [], [], ([], [])
            self.host.forget_sprites()
            for entity in list(self._world.entities.values()):
                self._remove(entity)
        return is_cleared

    def holds(self, level: TileMap) -> bool:
        """Is this map still in the world?"""
        return any(it is level for owner in self.watch.owners(id(level)) for it in self.watch.components(owner))

    def _follow(self, level: TileMap) -> None:
        if self._bodies.grid.follow(level):
            self.read_all_again()

    def _all_of(self, kind: type[Component]) -> list[Component]:
        entities = sorted(set(self.watch.entities_with(kind)))
        return [it for entity in entities for it in self.watch.components(entity) if isinstance(it, kind)]

    def _write_column(self, name: str, written: dict[int, Any]) -> None:
        """Apply the writes to one field of `Position` or `Sprite`, for all bodies at once where it is a column."""
        # x and y are mostly written on the same components.
        ids = list(written)
        rows = self._written_rows.get(ids, lambda: np.fromiter(map(self._rows.get, ids, repeat(-1)), np.intp))
        is_direct = (rows >= 0) & (name in COLUMN_FIELDS)
        if name not in MOVING_FIELDS:
            is_direct &= ~self._table["held"][rows]
        values: Any = written.values()
        if not is_direct.all():
            self.stale.update(*map(self.watch.owners, compress(written, (~is_direct).tolist())))
            rows, values = rows[is_direct], list(compress(values, is_direct.tolist()))
        if len(rows):
            self._scenery.before_change(rows)
            self._bodies.write_field(name, rows, values)

    def _describe_again(self, written: Journal, rewound: Container[int]) -> None:
        """Ask each effect that was written to for its looks, and leave the rest of its entity as it is."""
        entities, described_again, held = self._world.entities, self._world.described_again, self.watch.held
        keys = {key: None for by_id in written.values() for key in by_id}
        self.stale.update(self.host.rebound(keys))
        for key in filter(held.__contains__, keys):
            effect, owners = held[key]
            for entity_id in owners:
                entity = entities.get(entity_id)
                instance = entity and not entity.override and entity.instances.get(type(effect))
                if not (entity and instance and id(instance.effect) == key) or key in rewound:
                    self.stale.add(entity_id)
                    continue
                try:
                    instance.looks = looks = looks_of(effect)
                    entity.described[type(effect)] = effect, looks
                    described_again.append((entity, instance))
                except Exception:
                    self.stale.add(entity_id)

    def _read(self, entity_id: int, components: tuple[Any, ...], rewound: Container[int]) -> None:
        """Make one render entity match its components. Doing it twice is harmless."""
        if (kind := _first(type, components)) and issubclass(kind, Checked):
            name = kind.__name__
            raise RampfireError(f"entity {entity_id} was given the class {name}; add {name}() instead")
        position, sprite = _first(Position, components), _first(Sprite, components)
        effects = [*self.host.effects_of(components), *(it for it in components if isinstance(it, Effect))]
        host_sprite = self.host.sprite_of(entity_id, components)

        entity = self._world.entities.get(entity_id)
        if entity and entity.sprite and entity_id not in self._unchanged:
            self._scenery.before_change_of(entity)
        if not (sprite or effects or host_sprite is not None or (entity and (position or entity.override))):
            if entity:
                self._remove(entity)
            return
        entity = entity or self._world.add(entity_id)
        self._world.mark_changed(entity)
        self._world.tell_watchers(entity)
        self._link(entity, None, None)
        entity.components, lively = components, _first(Lively, components)
        entity.liveliness = lively.strength if lively and not self._is_still else 0
        if entity.override:
            entity.override.is_behind = True
        try:
            if host_sprite is None:
                self._place(entity, position, sprite)
            else:
                entity.seed = mix_seeds(self._seed, entity_id)
                self._host_sprites.adopt(entity, host_sprite)
        finally:
            self._describe(entity, effects, rewound)

    def _place(self, entity: RenderEntity, position: Position | None, sprite: Sprite | None) -> None:
        """Make its body from our own components."""
        if entity.figure and entity.override and entity.override.held is not None:
            # It goes on moving and turning, but keeps its image and color for now.
            for component in filter(None, (position, sprite)):
                for name in (it for it in MOVING_FIELDS if hasattr(component, it)):
                    self._bodies.write_field(name, np.array([entity.row]), [getattr(component, name)])
            self._link(entity, position, sprite)
            return
        self._host_sprites.forget(entity)
        entity.is_placed = False
        if not (position and sprite):
            entity.source, entity.figure = (), None
        else:
            self._load_figure(entity, sprite)
        if position:
            entity.seed = mix_seeds(self._seed, entity.id if sprite is None or sprite.seed is None else sprite.seed)
            self._bodies.put_placed(entity, position, sprite)
            self._animator.write(entity)
            self._link(entity, position, sprite)

    def _load_figure(self, entity: RenderEntity, sprite: Sprite) -> None:
        """Load a sprite's figure if the fields that choose it have changed.

        So it stays the same file after a `chdir`.
        """
        played = sprite.image, sprite.frame, sprite.restarts
        source = played, sprite.ramp, sprite.parts, sprite.box, sprite.anchor, entity.liveliness
        if entity.source != source:
            before, entity.source, entity.figure = entity.source, entity.source[:1], None
            entity.figure, entity.ramp, entity.chosen_clip = self._figures.of_sprite(sprite, entity.liveliness)
            entity.source = source
            if before[:1] != (played,):
                entity.playing_since, entity.action = self._clock.now, None

    def _describe(self, entity: RenderEntity, effects: Iterable[Effect], rewound: Container[int]) -> None:
        """Ask its effects for their looks. A broken one is left out, and raises when the rest are in."""
        entity.described, failure = {}, None
        for effect in effects:
            try:
                entity.described[type(effect)] = effect, looks_of(effect)
            except Exception as error:
                failure = error
        entity.show(rewound, self._clock)
        if failure:
            raise failure

    def _link(self, entity: RenderEntity, position: Position | None, sprite: Sprite | None) -> None:
        """Note the components whose writes go straight to its row. One that is shared takes the long way."""
        for component in (entity.position, entity.sprite, position, sprite):
            self._rows.pop(id(component), None)
        entity.position, entity.sprite = position, sprite
        for component in (position, sprite):
            if component and len(self.watch.owners(id(component))) == 1:
                self._rows[id(component)] = entity.row

    def _remove(self, entity: RenderEntity) -> None:
        self._link(entity, None, None)
        self._host_sprites.forget(entity)
        self._world.remove(entity)


def _first(kind: type[Component], components: Iterable[Any]) -> Component | None:
    return next((component for component in components if isinstance(component, kind)), None)
