"""The processor that decides how effects are drawn."""

import heapq
import itertools
import math
from typing import Any

import esper

from rampfire.components import Effect, checks
from rampfire.components.looks.builder import icon_places
from rampfire.components.looks.look import Setting
from rampfire.systems.comfort import CONTRAST_OUTLINES, Comfort
from rampfire.systems.effects.body_builder import BodyBuilder, Failures
from rampfire.systems.effects.budget import within_budget
from rampfire.systems.effects.easing import Easing
from rampfire.systems.effects.routes import BuildOrders, Step, route, stepped_back
from rampfire.systems.figures.figure import BLANK
from rampfire.systems.frame import run_frame
from rampfire.systems.scene import NEEDS_A_BODY, EffectInstance, RenderEntity, Scene
from rampfire.systems.tilemap.grid import TileSize
from rampfire.systems.timeline import Timeline


class HighContrast(Effect):
    """The effect that the comfort setting of that name gives every creature."""

    entrance_seconds = 0


class EntityEffectSystem(esper.Processor):
    """The esper processor that decides how each entity's effects are drawn. It needs no GL.

    A stage has one, as `stage.effects`. Made by itself, it watches the world that is current.

    Args:
        tile_size: A tile's width and height in world pixels, or one number for both.
        seed: Seeds everything random in the picture.
        comfort: The player's comfort settings.
        scene: The scene to share, which a stage passes.
        timeline: The timeline to share, which a stage passes.

    Attributes:
        plan: The draw plan that it writes, for a `RenderSystem` to draw.
    """

    def __init__(
        self, tile_size: TileSize = 32, seed: int = 0, comfort: Comfort | None = None, *,
        scene: Scene | None = None, timeline: Timeline | None = None,
    ) -> None:  # fmt: skip
        self.scene = scene or Scene(tile_size, seed, comfort)
        self.plan, self._timeline = self.scene.plan, timeline or Timeline(self.scene)
        self._orders, self._builder, self._easing = BuildOrders(), BodyBuilder(self.scene), Easing(self.plan)
        self._budget = 1.0
        self._conditions = (self.scene.comfort.for_looks, False, self._budget)
        """The comfort settings, whether the map is lit, and the budget."""
        self._failures: dict[RenderEntity, Failures] = {}
        self._due: list[tuple[float, int, RenderEntity]] = []
        """A heap of the entities that time alone will change, as when an effect runs out."""
        self._serials, self._built_at = itertools.count(), -math.inf
        self._contrast = EffectInstance(HighContrast, 0)
        self._contrast.looks = CONTRAST_OUTLINES

    @property
    def budget(self) -> float:
        """How much `clutter` a body shows in full. With `math.inf`, no effect ever steps back."""
        return self._budget

    @budget.setter
    def budget(self, budget: float) -> None:
        self._budget = budget if budget == math.inf else checks.not_negative("budget", budget)

    def process(self, delta_time: float = 0, *_args: Any, **_kwargs: Any) -> None:
        """Notice every change in the world, and let `delta_time` seconds pass, as `Stage.update` does."""
        run_frame(self.scene, self._timeline, self, delta_time)

    def decide(self) -> None:
        """Its own step of a frame: route and build the looks of each entity that changed, and then ease them all."""
        scene, world, now = self.scene, self.scene.world, self.scene.clock.now
        conditions = (scene.comfort.for_looks, scene.ground.ambient is not None, self._budget)
        if conditions != self._conditions or now < self._built_at:
            is_new, self._conditions, self._built_at = conditions != self._conditions, conditions, now
            world.changed.update((it, None) for it in world.by_row.values() if is_new or it.instances)
        while self._due and self._due[0][0] <= now:
            due, _, entity = heapq.heappop(self._due)
            if entity.due == due:
                entity.due = math.inf
                world.mark_changed(entity)
        while self._failures:
            world.mark_changed(self._failures.popitem()[0])
        if written := world.described_again:
            world.described_again = []
            for entity in self._builder.rebuild(written, conditions[0][:2], now):
                world.mark_changed(entity)
        if world.changed:
            changed, world.changed, self._built_at = world.changed, {}, now
            models: dict[object, RenderEntity] = {}
            for entity in changed:
                # A volley or a crowd's wounds bring many props alike at once.
                is_new_prop = entity.recipe and not entity.rows
                if is_new_prop and (model := models.setdefault(entity.recipe, entity)) is not entity:
                    self._builder.copy(model, entity)
                    self._schedule(entity, math.inf)
                else:
                    self._build(entity, now if entity.frozen_at is None else entity.frozen_at)
        self._builder.look_images.forget()
        self._easing.bring_to(now)

    def raise_failure(self) -> None:
        """Raise the error of a look that could not be built. Each is tried again in every update until it is mended."""
        if self._failures and self.scene.is_current:
            entity = min(self._failures, key=lambda it: it.id)
            error = next(iter(self._failures[entity].values()))
            error.add_note(f"while showing entity {entity.id}")
            raise error

    def explain(self, entity: int) -> list[Step]:
        """Tell how each of an entity's looks is drawn, as of the last update. Leaving effects are among them."""
        if (shown := self.scene.world.entities.get(entity)) is None:
            return []
        (is_still, most_hz, _), setting = self._conditions[0], self._setting_of(shown)
        body, instances = self.plan.bodies.rows[shown.row], self._instances(shown, self.scene.clock.now)
        hidden = "" if body["sight"] and body["color"][3] else "its body cannot be seen"
        hidden = hidden if shown.figure else f"to be drawn, it {NEEDS_A_BODY}"
        is_scenery = shown.is_placed and body["remembered"] and body["color"][3]
        steps = []
        for place, index, decision in route(instances, setting):
            look = (wished := instances[place].looks[index]).calmed(is_still, most_hz)
            if error := self._failures.get(shown, {}).get((place, index)):
                decision = decision.left_out(str(error))
            elif hidden and (look.needs_figure or not is_scenery):
                decision = decision.left_out(hidden)
            reason = f"{type(look).__name__} {decision.reason}" + ", calmed by the comfort settings" * (look != wished)
            reason += ", in its effect's quiet form" * bool(instances[place].loud_looks)
            steps.append(Step(instances[place].name, look, decision.route, look.uses_sprite, reason, decision.outcome))
        return steps + stepped_back(instances, setting)

    def close(self) -> None:
        """Stop watching the world."""
        self.scene.close()

    def _setting_of(self, entity: RenderEntity) -> Setting:
        return Setting(self._conditions[1], icon_places(entity.figure or BLANK))

    def _instances(self, entity: RenderEntity, now: float) -> list[EffectInstance]:
        """The effects that show on an entity, each in the form that the budget allows."""
        instances = [it for it in entity.instances.values() if now < it.gone_at]
        try:
            instances = within_budget(instances, self._conditions[2], now) if instances else instances
        except Exception as error:
            # A quiet form that cannot be described leaves them all in full.
            if entity.frozen_at is None:
                self._failures[entity] = {(-1, -1): error}
        if self._conditions[0][2] and entity.id > 0 and not (entity.sprite and entity.sprite.remembered):
            instances.append(self._contrast)
        return instances

    def _build(self, entity: RenderEntity, now: float) -> None:
        instances, calm, was_due = self._instances(entity, now), self._conditions[0][:2], entity.due
        for kind, it in list(entity.instances.items()):
            it.built = None
            if now >= it.gone_at and it.effect is None:
                # One that only timed out stays on record for as long as its component does.
                del entity.instances[kind]
        for it in instances:
            entity.due = min(entity.due, it.end if now < it.end else it.gone_at)
        order = self._orders.of(instances, self._setting_of(entity)) if instances else ([], [])
        if failures := self._builder.build(entity, instances, order, calm, now):
            self._failures[entity] = failures
        self._schedule(entity, was_due)

    def _schedule(self, entity: RenderEntity, was_due: float) -> None:
        """Note when time alone will next change an entity. One whose end keeps being put off needs no second entry."""
        if entity.due < was_due and entity.frozen_at is None:
            heapq.heappush(self._due, (entity.due, next(self._serials), entity))
