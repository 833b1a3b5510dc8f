"""Turns a body's routed looks into its rows of the plan."""

import math
from collections.abc import Sequence
from functools import lru_cache

from rampfire.systems.effects.builder import ItemBuilder
from rampfire.systems.effects.routes import BuildOrder, Routed
from rampfire.systems.figures.figure import BLANK
from rampfire.systems.scene import EffectInstance, RenderEntity, Scene, mix_seeds

Failures = dict[tuple[int, int], Exception]
"""The errors of a body's looks, by the places that `Routed` gives."""

Calm = tuple[bool, int]
"""The arguments of `Look.calmed`."""


class BodyBuilder(ItemBuilder):
    """Builds all the rows of a body, by handing itself to each of its looks in turn.

    It notes in each instance's `built` the effect's row and, for each look, a list of the look, its decision key, its
    rows, its order and its seed. From those `rebuild` can write a changed look into the rows that it has.
    """

    _failures: Failures

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        plan = self._plan
        self._copiers = {it: self._writers[it].copier("body", "effect", "seed") for it in (plan.items, plan.lights)}
        self._copiers[plan.effects] = self._writers[plan.effects].copier("body")

    def build(
        self, entity: RenderEntity, instances: Sequence[EffectInstance], order: BuildOrder, calm: Calm, now: float
    ) -> Failures:
        """Write all of a body's rows anew, so that no history can linger. A look that fails holds up no other."""
        for table, row in entity.rows:
            table.remove(row)
        self._entity, self._assets, self._now, self._order, self._spare_rows = entity, entity.assets, now, 0, []
        entity.rows, entity.assets, entity.stopped_at = [], {}, math.inf
        self._blends, self._filters, self._failures, self.lift = [], [], {}, 0.0
        self.figure = entity.figure or BLANK
        for it in instances:
            envelope = it.start, it.start_level, it.end, it.entrance_seconds, it.exit_seconds, it.easing_until(now)
            row = self._add(self._plan.effects, (*envelope, math.nan if entity.frozen_at is None else now, entity.row))
            it.built = row, [[look, look.decision_key(), None, 0, 0] for look in it.looks]
        if entity.is_placed:
            for routed in order[0]:
                self._build_look(instances, routed, calm)
            if entity.figure and entity.shows_sprite:
                self._add_sprite()
            for routed in order[1]:
                self._build_look(instances, routed, calm)
        stop = entity.stopped_at if entity.frozen_at is None else min(entity.stopped_at, now)
        self._writers[self._plan.bodies].put(entity.row, (stop, bool(instances)))
        return self._failures

    def copy(self, model: RenderEntity, entity: RenderEntity) -> None:
        """Give a new body the rows of one just like it, which is far quicker than building its looks again."""
        copiers, body, reseed, effect = self._copiers, entity.row, model.seed ^ entity.seed, -1
        entity.assets, entity.due = model.assets, model.due
        for table, row in model.rows:
            if table is self._plan.effects:
                twin = effect = copiers[table](row, body)
            else:
                own = effect if table["effect"].item(row) >= 0 else -1
                twin = copiers[table](row, body, own, int(table["seed"].item(row)) ^ reseed)
            entity.rows.append((table, twin))

    def rebuild(self, written: list[tuple[RenderEntity, EffectInstance]], calm: Calm, now: float) -> list[RenderEntity]:
        """Build effects' new looks into the rows of their old ones. Returns the bodies whose looks do not fit there."""
        self._now, self.lift = now, 0.0
        misfits = [entity for entity, instance in written if not self._fits(entity, instance, *calm)]
        for writer in self._writers.values():
            writer.flush()
        return misfits

    def _fits(self, entity: RenderEntity, instance: EffectInstance, is_still: bool, most_hz: int) -> bool:
        """Build an effect's new looks into its old rows, and return whether they took just those."""
        if entity.row < 0 or instance.built is None:
            return False
        self._effect, built = instance.built
        self.figure = entity.figure or BLANK
        self._entity, self._instance, self._assets = entity, instance, entity.assets
        count = len(entity.rows) + len(entity.assets)
        try:
            for look, entry in zip(instance.looks, built, strict=True):
                before, key, rows, self._order, self._seed = entry
                entry[0] = look
                if look.decision_key() != key or not (look.needs_pass or look == before):
                    return False
                if rows is not None and look.needs_pass and look is not before:
                    self._look, self._spare_rows = look.calmed(is_still, most_hz), rows.copy()
                    self._look.build(self)
                    if self._spare_rows:
                        return False
        except Exception:
            return False
        return count == len(entity.rows) + len(entity.assets)

    def _build_look(self, instances: Sequence[EffectInstance], routed: Routed, calm: Calm) -> None:
        entity, (place, index, decision) = self._entity, routed
        self._instance = instance = instances[place]
        (self._effect, built), first, order = instance.built, len(entity.rows), self._order
        self._seed = entity.seed ^ _seed_of(instance.name, index)
        self._look = look = (decision.stand_in or instance.looks[index]).calmed(*calm)
        try:
            if entity.figure or not look.needs_figure:
                look.build(self)
                if not decision.stand_in:
                    built[index][2:] = entity.rows[first:][::-1], order, self._seed
        except Exception as error:
            # A snapshot, or an effect that has been removed, can no longer be mended.
            if instance.effect and entity.frozen_at is None:
                self._failures[place, index] = error


@lru_cache(1024)
def _seed_of(effect: str, index: int) -> int:
    return mix_seeds(index, effect)
