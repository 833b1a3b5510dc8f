"""The processor that reads the world and writes the draw plan."""

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Any, TypeVar

import esper

from rampfire.components import Effect, Position, RampfireError, Sprite, TileMap, checks
from rampfire.components.effect import looks_of
from rampfire.components.tracking import Journal, Tracked
from rampfire.systems.bodies import Body, HostBodies, PlacedBodies, mix_seeds
from rampfire.systems.clock import Clock
from rampfire.systems.effects.cast import Cast
from rampfire.systems.effects.host import HostComponents
from rampfire.systems.effects.routes import Step, route
from rampfire.systems.ground import Ground
from rampfire.systems.images import Images
from rampfire.systems.plan import DrawPlan
from rampfire.systems.ramps import Ramps
from rampfire.systems.world import WorldWatch

Component = TypeVar("Component")


class EntityEffectSystem(esper.Processor):
    """Decides, for the world that is current when it is made, what each entity draws. The result is `plan`."""

    def __init__(self, tile_size: float = 32, seed: int = 0) -> None:
        self.tile_size = checks.number("tile_size", tile_size, 1, 4096)
        self.seed = checks.whole("seed", seed)
        self.clock, self.images, self.ramps, self.plan = Clock(), Images(), Ramps(), DrawPlan()
        self.ground = Ground(self.plan, self.images, self.ramps, self.tile_size)
        self.hosted = HostBodies(self.plan, self.images)
        self._placed = PlacedBodies(self.plan, self.images, self.ramps, self.tile_size, self.seed)
        self._cast = Cast(self.plan, self.images, self.ramps, self.hosted)
        self._watch = WorldWatch()
        # `type` finds a class that was added in place of an instance, which esper accepts without a word.
        for kind in (Position, Sprite, Effect, TileMap, type):
            self._watch.add(kind)
        self._host = HostComponents(self._watch)
        self._stale: set[int] = set()
        self._redefinitions = 0

    def process(self, delta_time: float = 0, *_args: Any, **_kwargs: Any) -> None:
        """Notice what changed, date it now, and then let `delta_time` pass. Another world's turn changes nothing."""
        checks.not_negative("delta_time", delta_time)
        try:
            if self._watch.is_current:
                self._notice()
        finally:
            self.clock.advance(delta_time)
        self.publish()

    def publish(self) -> None:
        """Bring the plan to the clock's time."""
        now = self.clock.now
        self._cast.bring_to(now)
        self.ground.light_bodies(now)
        self.plan.commit(now)

    def explain(self, entity: int) -> list[Step]:
        """A step for each look that the entity shows, as of the last `process`. Leaving effects are among them."""
        actor = self._cast.actors.get(entity)
        if actor is None:
            return []
        steps = route(actor.current_showings(self.clock.now))
        if actor.body.picture is None:
            why_not = "; but nothing is drawn, as the entity needs a Position and a Sprite, or an adopted sprite"
            return [replace(step, reason=step.reason + why_not) for step in steps]
        return steps

    def adopt(self, kind: type, attribute: str) -> None:
        """Take bodies from the arcade sprites that a host's components hold in `attribute`."""
        self._host.adopt(kind, attribute)
        self._stale.update(self._watch.holders(kind))

    def bind(self, kind: type, effect: Effect) -> None:
        """Show `effect` on every entity that has a host's component."""
        self._host.bind(kind, effect)
        self._stale.update(self._watch.holders(kind))

    def prepare(self, effects: Iterable[Effect | type[Effect]]) -> None:
        """Load the images that these effects name, and check their ramps. A class stands for its defaults."""
        for effect in effects:
            for look in looks_of(effect() if isinstance(effect, type) else effect):
                self.ramps.first_of(getattr(look, "ramp", None))
                if image := getattr(look, "image", None):
                    self.images.keep(image)

    def body_of(self, entity: int) -> Body:
        """An entity's body as it looks right now. One deleted since the last `process` still has its last look."""
        if not self._watch.is_current:
            raise RampfireError(f"this stage shows the world {self._watch.name!r}, not {esper.current_world!r}")
        components = self._watch.components(entity, even_if_dying=True)
        if components and not self._is_up_to_date(entity, components):
            self._refresh(entity, components, rewound=())
            # It may be gone again before the watch has ever seen it.
            self._stale.add(entity)
        actor = self._cast.actors.get(entity)
        if actor is None or actor.body.picture is None:
            raise RampfireError(f"entity {entity} has no body: it needs a Position and a Sprite, or an adopted sprite")
        self._cast.shade_now(actor, self.clock.now)
        return actor.body

    def settle(self) -> None:
        """Finish every entrance, exit and reveal, those that no `process` has seen yet too."""
        self.process(0)
        self._cast.settle(self.clock.now)
        self.ground.settle(self.clock.now)
        self.publish()

    def close(self) -> None:
        self._watch.close()

    def _is_up_to_date(self, entity: int, components: tuple[Any, ...]) -> bool:
        """A host's sprite reports no writes, so only a body placed by our own components can be."""
        actor = self._cast.actors.get(entity)
        if actor is None or actor.position is None or entity in self._stale:
            return False
        is_unchanged = list(map(id, components)) == list(map(id, actor.components))
        return is_unchanged and not any(map(self._watch.was_written, components))

    def _notice(self) -> None:
        changes = self._watch.poll()
        self._stale |= changes.restructured
        self._stale.update(self._host.changed(changes.written))
        if self._redefinitions != (count := self.images.redefinitions + self.ramps.redefinitions):
            self._redefinitions = count
            self._stale.update(self._cast.actors)
            self.ground.forget_palette()
        self._sort_writes(changes.written)

        # One bad entity must not hold up the others. It stays stale, and so fails again until it is mended.
        rewound = {key for key, names in changes.written.items() if "seconds" in names}
        failures: dict[int, Exception] = {}
        for entity in sorted(self._stale):
            try:
                self._refresh(entity, self._watch.components(entity), rewound)
            except Exception as error:
                error.add_note(f"while showing entity {entity}")
                failures[entity] = error
        self._stale = set(failures)
        self.ground.notice(self._maps(), self.clock.now)
        if failures:
            raise failures[min(failures)]

    def _sort_writes(self, written: Journal) -> None:
        """Move the bodies whose `Position` was written. Any other write makes its entity stale."""
        rows, positions = [], []
        actors, owners = self._cast.actors, self._watch.owners
        for key in written:
            for entity in owners(key):
                actor = actors.get(entity)
                if actor and (position := actor.position) and id(position) == key:
                    rows.append(actor.body.row)
                    positions.append(position)
                else:
                    self._stale.add(entity)
        if rows:
            self._placed.move(rows, positions)

    def _refresh(self, entity: int, components: tuple[Any, ...], rewound: Container[int]) -> None:
        """Make one actor match its entity. Doing it twice is harmless."""
        now = self.clock.now
        if (kind := _first(type, components)) and issubclass(kind, Tracked):
            raise RampfireError(f"entity {entity} was given the class {kind.__name__}; add {kind.__name__}() instead")
        position, sprite = _first(Position, components), _first(Sprite, components)
        effects = [*self._host.effects_of(components), *(it for it in components if isinstance(it, Effect))]
        host_sprite = self._host.sprite_of(entity, components)

        actor = self._cast.actors.get(entity)
        if actor and not actor.is_same_entity(components):
            self._cast.remove(entity)
            actor = None
        if not (actor or sprite or effects or host_sprite is not None):
            return
        actor = actor or self._cast.add(entity)
        actor.components, actor.position = components, None

        if host_sprite is not None:
            self.hosted.fill(actor.body, host_sprite, entity, mix_seeds(self.seed, entity))
        else:
            self.hosted.forget(actor.body)
            actor.body.picture = None
            if position and sprite:
                self._placed.fill(actor.body, entity, position, sprite)
                actor.position = position
        actor.show(effects, rewound, now)
        self._cast.dress(entity, now)

    def _maps(self) -> list[TileMap]:
        found = (_first(TileMap, self._watch.components(entity)) for entity in self._watch.holders(TileMap))
        return [level for level in found if level]


def _first(kind: type[Component], components: Iterable[Any]) -> Component | None:
    for component in components:
        if isinstance(component, kind):
            return component
    return None
