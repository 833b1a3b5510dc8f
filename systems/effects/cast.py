"""The entities that have something to show, and the items that each one draws."""

import heapq
import math
from collections.abc import Container, Sequence
from copy import copy

from rampfire.components import Effect, looks
from rampfire.components.effect import looks_of
from rampfire.systems.bodies import Body, HostBodies
from rampfire.systems.bodies.motion import move_bodies
from rampfire.systems.comfort import CONTRAST_OUTLINE, Comfort
from rampfire.systems.effects.actor import Actor
from rampfire.systems.effects.dressing import Dresser
from rampfire.systems.effects.routes import Conditions, Step, route
from rampfire.systems.effects.showing import Showing
from rampfire.systems.images import Images
from rampfire.systems.plan import DrawPlan
from rampfire.systems.ramps import Ramps


class HighContrast(Effect):
    """What the comfort setting of that name gives every creature."""

    entrance_seconds = 0

    def describe(self) -> list[looks.Look]:
        return [CONTRAST_OUTLINE]


_CONTRAST = Showing(HighContrast, 0)
_CONTRAST.enter(HighContrast(), 0)
_CONTRAST.looks = (CONTRAST_OUTLINE,)


class Cast:
    """An actor's items are rebuilt whole whenever anything about it changes, so no history can linger in them."""

    def __init__(self, plan: DrawPlan, images: Images, ramps: Ramps, hosted: HostBodies, comfort: Comfort) -> None:
        self.actors: dict[int, Actor] = {}
        self._plan, self._hosted = plan, hosted
        self.dresser = Dresser(plan, images, ramps)
        self._conditions = Conditions(copy(comfort), is_lit=False)
        self._adapted_to = (comfort.for_looks, False)
        self._due: list[tuple[float, int]] = []
        self._latest_rebuild = -math.inf

    def add(self, entity: int) -> Actor:
        actor = self.actors[entity] = Actor(entity, Body(self._plan))
        return actor

    def remove(self, entity: int) -> None:
        if actor := self.actors.pop(entity, None):
            self._hosted.forget(actor.body)
            actor.body.release()

    def show(self, entity: int, effects: Sequence[Effect], rewound: Container[int], now: float) -> None:
        """Have an actor show these effects. A broken one is left out, and its error raised when the rest show."""
        actor, described, kept_decoded, failure = self.actors[entity], [], [], None
        for effect in effects:
            try:
                kept_decoded += self.dresser.load(worn := looks_of(effect))
                described.append((effect, worn))
            except Exception as error:
                failure = error
        if actor.override:
            described, rewound = actor.override.in_place_of(described, rewound)
        actor.match(described, rewound, now)
        self.rebuild(entity, now)
        if failure:
            raise failure

    def rebuild(self, entity: int, now: float) -> None:
        """Throw its items away, route its looks, and have the dresser add them again."""
        actor = self.actors[entity]
        actor.body.clear_items()
        self._hosted.reshaped.discard(actor.body)
        self._latest_rebuild = max(self._latest_rebuild, now)

        showings = actor.current_showings(now)
        due = min((showing.next_event(now) for showing in showings), default=math.inf)
        # One entry in the queue serves an actor whose end keeps being put off.
        if due < actor.due:
            actor.due = due
            heapq.heappush(self._due, (due, entity))
        if actor.body.playing[0] is not actor.body.picture:
            actor.body.playing = (actor.body.picture, now)
        if actor.body.is_placed:
            self.dresser.dress(actor.body, steps := self.steps(actor, showings), now)
            actor.body.write(is_plain=not (steps or actor.override))

    def steps(self, actor: Actor, showings: list[Showing]) -> list[Step]:
        if (
            self._conditions.comfort.high_contrast
            and actor.entity > 0
            and not (actor.sprite and actor.sprite.remembered)
        ):
            showings = [*showings, _CONTRAST]
        return route(showings, self._conditions) if showings else []

    def adapt(self, comfort: Comfort, is_lit: bool, now: float) -> None:
        if self._adapted_to != (wanted := (comfort.for_looks, is_lit)):
            self._adapted_to = wanted
            self._conditions = Conditions(copy(comfort), is_lit)
            for entity in self.actors:
                self.rebuild(entity, now)

    def shade_now(self, actor: Actor, now: float) -> None:
        self.dresser.weigh(now)
        if any(table is self._plan.motions for table, _ in actor.body.extras):
            move_bodies(self._plan, now)

    def bring_to(self, now: float) -> None:
        """Rebuild what time alone has changed, and ease every entrance and exit."""
        if now < self._latest_rebuild:
            self._latest_rebuild = now
            for entity in [entity for entity, actor in self.actors.items() if actor.showings]:
                self.rebuild(entity, now)
        while self._due and self._due[0][0] <= now:
            due, entity = heapq.heappop(self._due)
            if (actor := self.actors.get(entity)) and actor.due == due:
                actor.due = math.inf
                self.rebuild(entity, now)
        for body in list(self._hosted.reshaped):
            self.rebuild(int(self._plan.bodies["entity"][body.row]), now)
        self.dresser.weigh(now)
        move_bodies(self._plan, now)

    def settle(self, now: float) -> None:
        for entity, actor in self.actors.items():
            easing = [showing for showing in actor.showings.values() if now < showing.easing_until(now)]
            for showing in easing:
                showing.settle(now)
            if easing:
                self.rebuild(entity, now)
