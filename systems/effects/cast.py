"""The entities that have something to show, and which of them must be dressed anew."""

import heapq
import math
from collections.abc import Container, Sequence
from copy import copy

from rampfire.components import Effect
from rampfire.components.effect import looks_of
from rampfire.systems.assets import Picture
from rampfire.systems.comfort import Comfort
from rampfire.systems.effects.actor import Actor
from rampfire.systems.effects.dressing import Dresser
from rampfire.systems.effects.routes import Conditions
from rampfire.systems.plan import DrawPlan
from rampfire.systems.scene import Body, HostBodies


class Cast:
    """An actor that changed is dressed whole, so no history can linger in its rows, and only once in an update."""

    def __init__(self, plan: DrawPlan, dresser: Dresser, hosted: HostBodies, comfort: Comfort) -> None:
        self.actors: dict[int, Actor] = {}
        self.conditions = Conditions(copy(comfort), is_lit=False)
        self._plan, self._dresser, self._hosted = plan, dresser, hosted
        self._adapted_to = (comfort.for_looks, False)
        self._changed: dict[Actor, list[Picture]] = {}
        """With the images that each will need, which stay decoded while they are held."""
        self.failures: dict[Actor, Exception] = {}
        """Those that could not be dressed. They hold up no other, and no draw."""
        self._due: list[tuple[float, int]] = []
        self._dressed_at = -math.inf

    def add(self, entity: int) -> Actor:
        actor = self.actors[entity] = Actor(entity, Body(self._plan))
        return actor

    def remove(self, entity: int) -> None:
        if actor := self.actors.pop(entity, None):
            self._changed.pop(actor, None)
            self.failures.pop(actor, None)
            self._hosted.forget(actor.body)
            actor.body.release()

    def read_effects(self, actor: Actor, effects: Sequence[Effect], rewound: Container[int], now: float) -> None:
        """Ask its entity's effects for their looks. A broken one is left out, and raises when the rest are in."""
        actor.described, pictures, failure = [], [], None
        for effect in effects:
            try:
                pictures += self._dresser.load(looks := looks_of(effect))
                actor.described.append((effect, looks))
            except Exception as error:
                failure = error
        self._changed[actor] = pictures
        actor.show(rewound, now)
        if failure:
            raise failure

    def mark_changed(self, actor: Actor) -> None:
        self._changed.setdefault(actor, [])

    def adapt(self, comfort: Comfort, is_lit: bool) -> None:
        if self._adapted_to != (wanted := (comfort.for_looks, is_lit)):
            self._adapted_to, self.conditions = wanted, Conditions(copy(comfort), is_lit)
            for actor in self.actors.values():
                self.mark_changed(actor)

    def settle(self, now: float) -> None:
        for actor in self.actors.values():
            for showing in actor.showings.values():
                if now < showing.easing_until(now):
                    showing.settle(now)
                    self.mark_changed(actor)

    def dress_changed(self, now: float) -> None:
        if now < self._dressed_at or (self._due and self._due[0][0] <= now):
            self._notice_time(now)
        if self._changed or self._hosted.reshaped:
            for body in self._hosted.reshaped:
                self.mark_changed(self.actors[int(self._plan.bodies["entity"][body.row])])
            for actor in list(self._changed):
                self.dress_if_changed(actor, now)

    def dress_if_changed(self, actor: Actor, now: float) -> None:
        """Throw its rows away, route its looks, and have the dresser write them again."""
        if (_kept_decoded := self._changed.pop(actor, None)) is None:
            return
        actor.forget_what_has_left(now)
        # One entry in the queue serves an actor whose end keeps being put off.
        if (due := actor.next_event(now)) < actor.due:
            actor.due = due
            heapq.heappush(self._due, (due, actor.entity))
        body, steps = actor.body, actor.steps(self.conditions, now)
        self._hosted.reshaped.discard(body)
        self._dressed_at = max(self._dressed_at, now)
        body.write(is_plain=not (steps or actor.override))
        self.failures.pop(actor, None)
        try:
            self._dresser.dress(body, steps, now)
        except Exception as error:
            error.add_note(f"while showing entity {actor.entity}")
            self.failures[actor] = error

    def _notice_time(self, now: float) -> None:
        """Time alone changes an actor when an effect of its runs out, or when the clock is set back."""
        if now < self._dressed_at:
            self._dressed_at = now
            for actor in self.actors.values():
                if actor.showings:
                    self.mark_changed(actor)
        while self._due and self._due[0][0] <= now:
            due, entity = heapq.heappop(self._due)
            if (waiting := self.actors.get(entity)) and waiting.due == due:
                waiting.due = math.inf
                self.mark_changed(waiting)
