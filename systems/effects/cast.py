"""The entities that have something to show, and the items that each one draws."""

import heapq
import math
from collections.abc import Container, Iterable

from rampfire.components import Effect
from rampfire.components.effect import looks_of
from rampfire.systems.bodies import Body, HostBodies
from rampfire.systems.effects.actor import Actor
from rampfire.systems.effects.dressing import Dresser
from rampfire.systems.effects.routes import route
from rampfire.systems.effects.shading import Shading
from rampfire.systems.images import Images
from rampfire.systems.plan import DrawPlan
from rampfire.systems.ramps import Ramps


class Cast:
    """An actor's items are rebuilt whole whenever anything about it changes, so no history can linger in them."""

    def __init__(self, plan: DrawPlan, images: Images, ramps: Ramps, hosted: HostBodies) -> None:
        self.actors: dict[int, Actor] = {}
        self._plan, self._hosted = plan, hosted
        self._shading = Shading(plan)
        self.dresser = Dresser(images, ramps, self._shading)
        self._due: list[tuple[float, int]] = []
        self._latest_dressing = -math.inf

    def add(self, entity: int) -> Actor:
        actor = self.actors[entity] = Actor(Body(self._plan))
        return actor

    def remove(self, entity: int) -> None:
        if actor := self.actors.pop(entity, None):
            self._shading.remove(actor.blend_rows)
            self._hosted.forget(actor.body)
            actor.body.release()

    def show(self, entity: int, effects: Iterable[Effect], rewound: Container[int], now: float) -> None:
        """Dress an actor in these effects. A broken one is left out, and its error raised when the rest show."""
        described, loaded, failure = [], [], None
        for effect in effects:
            try:
                looks = looks_of(effect)
                loaded += self.dresser.load(looks)
                described.append((effect, looks))
            except Exception as error:
                failure = error
        self.actors[entity].show(described, rewound, now)
        self.dress(entity, now)
        if failure:
            raise failure

    def dress(self, entity: int, now: float) -> None:
        actor = self.actors[entity]
        self._shading.remove(actor.blend_rows)
        actor.body.clear_items()
        self._hosted.reshaped.discard(actor.body)
        self._latest_dressing = max(self._latest_dressing, now)

        showings = actor.current_showings(now)
        due = min((showing.next_event(now) for showing in showings), default=math.inf)
        # One entry in the queue serves an actor whose end keeps being put off.
        if due < actor.due:
            actor.due = due
            heapq.heappush(self._due, (due, entity))
        if actor.body.playing[0] is not actor.body.picture:
            actor.body.playing = (actor.body.picture, now)
        if actor.body.picture is not None:
            self.dresser.dress(actor.body, route(showings), now, actor.blend_rows)

    def shade_now(self, actor: Actor, now: float) -> None:
        self._shading.apply_to(actor.blend_rows, now)

    def bring_to(self, now: float) -> None:
        """Rebuild what time alone has changed, and ease every entrance and exit."""
        if now < self._latest_dressing:
            self._latest_dressing = now
            self._dress_all(now)
        while self._due and self._due[0][0] <= now:
            due, entity = heapq.heappop(self._due)
            if (actor := self.actors.get(entity)) and actor.due == due:
                actor.due = math.inf
                self.dress(entity, now)
        for body in list(self._hosted.reshaped):
            self.dress(int(self._plan.bodies["entity"][body.row]), now)
        self._shading.apply(now)

    def settle(self, now: float) -> None:
        for entity, actor in self.actors.items():
            easing = [showing for showing in actor.showings.values() if now < showing.easing_until(now)]
            for showing in easing:
                showing.settle(now)
            if easing:
                self.dress(entity, now)

    def _dress_all(self, now: float) -> None:
        for entity, actor in self.actors.items():
            if actor.showings:
                self.dress(entity, now)
