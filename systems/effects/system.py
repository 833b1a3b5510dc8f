"""The processor that reads the world and writes the draw plan."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import esper

from rampfire.components import Effect, RampfireError, checks, looks
from rampfire.components.effect import looks_of
from rampfire.systems.assets import Images, Picture
from rampfire.systems.comfort import Comfort
from rampfire.systems.effects.cast import Cast
from rampfire.systems.effects.dressing import Dresser
from rampfire.systems.effects.overrides import Overrides
from rampfire.systems.effects.reader import WorldReader
from rampfire.systems.effects.routes import Step
from rampfire.systems.plan import DrawPlan
from rampfire.systems.ramps import Ramps
from rampfire.systems.scene import Body, HostBodies, HostLists, PlacedBodies
from rampfire.systems.scene.clock import Clock
from rampfire.systems.scene.motion import move_bodies
from rampfire.systems.scene.watch import family
from rampfire.systems.shaders.source import ShaderSource
from rampfire.systems.tilemap import Ground
from rampfire.systems.tilemap.reveals import Reveal

_NEEDS_A_BODY = "needs a Position and a Sprite, or an adopted sprite"


class EntityEffectSystem(esper.Processor):
    """Decides, for the world that is current when it is made, what each entity draws. The result is `plan`."""

    def __init__(self, tile_size: float = 32, seed: int = 0, comfort: Comfort | None = None) -> None:
        tile_size, seed = checks.number("tile_size", tile_size, 1, 4096), checks.whole("seed", seed)
        self.clock, self.images, self.ramps, self.plan = Clock(), Images(), Ramps(), DrawPlan()
        self.seed, self.comfort = seed, comfort or Comfort()
        self.ground = Ground(self.plan, self.images, self.ramps, tile_size, seed, self.comfort)
        self.hosted = HostBodies(self.plan, self.images)
        self.lists = HostLists(self.plan, self.hosted)
        self._dresser = Dresser(self.plan, self.images, self.ramps)
        self._cast = Cast(self.plan, self._dresser, self.hosted, self.comfort)
        placed = PlacedBodies(self.plan, self.images, self.ramps, tile_size, seed)
        self._reader = WorldReader(self._cast, placed, self.hosted, self.ground, seed)
        self.overrides, self.shaders = Overrides(self._cast, self._reader, self.lists), self._dresser.shaders
        self._prepared: set[Picture] = set()
        self._redefinitions = 0

    def process(self, delta_time: float = 0, *_args: Any, **_kwargs: Any) -> None:
        """Notice what changed, date it now, and then let `delta_time` pass. Another world's turn changes nothing."""
        checks.not_negative("delta_time", delta_time)
        try:
            self.notice()
        finally:
            self.clock.advance(delta_time)
            self.write_plan()
        self.raise_failure()

    def notice(self) -> None:
        """The first half of `process`: bring the actors up to date with the world."""
        self.plan.updates += 1
        if not self._reader.watch.is_current:
            return
        now = self.clock.now
        if self._redefinitions != (count := self.images.redefinitions + self.ramps.redefinitions):
            self._redefinitions = count
            self._reader.stale.update(self._cast.actors)
            self.ground.forget_palette()
        try:
            self._reader.read_changes(now)
            if self.hosted.adoptions:
                self.hosted.refresh_lamps()
            self.lists.forget_old_lists()
        finally:
            self.ground.notice(self._reader.maps, self._reader.covers, now)
            self._cast.adapt(self.comfort, self.ground.is_lit)

    @property
    def is_current(self) -> bool:
        """Is its world esper's current one?"""
        return self._reader.watch.is_current

    def write_plan(self) -> None:
        """The second half: bring the plan up to date with the actors and the clock."""
        now = self.clock.now
        self._cast.dress_changed(now)
        self._dresser.ease(now)
        move_bodies(self.plan, now)
        self.ground.fog_bodies(now)
        self.plan.commit(now)

    def raise_failure(self) -> None:
        """`write_plan` leaves it for this, since a draw may call it. Each is tried again until it is mended."""
        if (failures := self._cast.failures) and self.is_current:
            for actor in failures:
                self._cast.mark_changed(actor)
            raise next(iter(failures.values()))

    def explain(self, entity: int) -> list[Step]:
        """A step for each look that the entity shows, as of the last `process`. Leaving effects are among them."""
        actor = self._cast.actors.get(entity)
        if actor is None:
            return []
        body, bodies = actor.body, self.plan.bodies
        steps = actor.steps(self._cast.conditions, self.clock.now)
        if body.picture is None:
            why = f"to be drawn, it {_NEEDS_A_BODY}"
        elif not (bodies["sight"][body.row] and bodies["color"][body.row, 3]):
            why = "its body cannot be seen"
        else:
            return steps
        shines = body.is_placed and bodies["remembered"][body.row] and bodies["color"][body.row, 3]
        return [it if shines and isinstance(it.look, looks.Light) else it.left_out(why) for it in steps]

    def adopt(self, kind: type, attribute: str) -> None:
        """Take bodies from the arcade sprites that a host's components hold in `attribute`."""
        self._reader.host.adopt(kind, attribute)
        self._reader.stale.update(self._reader.watch.entities_with(kind))

    def bind(self, kind: type, effect: Effect) -> None:
        """Show `effect` on every entity that has a host's component."""
        self._reader.host.bind(kind, effect)
        self._reader.stale.update(self._reader.watch.entities_with(kind))

    def reveal(self, reveal: Reveal) -> None:
        if self.is_current:
            # If the world has just been cleared, that must drop the earlier reveals and not this one.
            self._reader.check_world()
        self.ground.reveal(reveal)

    def prepare(self, effects: Iterable[Effect | type[Effect]]) -> list[ShaderSource]:
        """Load what these effects name, and return their shaders. A class stands for its defaults."""
        worn = [look for effect in effects for look in looks_of(effect() if isinstance(effect, type) else effect)]
        self._prepared.update(self._dresser.load(worn))
        return [self.shaders.recipe(look).source for look in worn if isinstance(look, looks.Shader)]

    def known_shaders(self) -> list[ShaderSource]:
        """The built-in ones, and those of every effect defined so far. A broken one will say so when it is used."""
        for kind in family(Effect):
            with suppress(Exception):
                self._dresser.load(look for look in looks_of(kind()) if isinstance(look, looks.Shader))
        return list(self.shaders.sources.values())

    def body_of(self, entity: int) -> Body:
        """An entity's body as it looks right now. One deleted since the last `process` still has its last look."""
        now = self.clock.now
        self._reader.read_one(entity, now)
        actor = self._cast.actors.get(entity)
        if actor is None or actor.body.picture is None:
            raise RampfireError(f"entity {entity} has no body: it {_NEEDS_A_BODY}")
        self._cast.dress_if_changed(actor, now)
        self._dresser.ease(now)
        if any(table is self.plan.motions for table, _ in actor.body.extras):
            move_bodies(self.plan, now)
        return actor.body

    def settle(self) -> None:
        """Finish every entrance, exit and reveal, those that no `process` has seen yet too."""
        self.process(0)
        self._cast.settle(self.clock.now)
        self.ground.settle(self.clock.now)
        self.write_plan()

    def close(self) -> None:
        self._reader.watch.close()
