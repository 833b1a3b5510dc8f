"""Turns a body's routed looks into its rows of the plan."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any
from weakref import WeakSet

from rampfire.components import RampfireError
from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.looks import Look
from rampfire.components.looks.builder import Image, Kind, Pair
from rampfire.components.ramp import RampSource
from rampfire.systems.effects.fitting import LookImage, LookImages
from rampfire.systems.effects.routes import BuildOrder, Routed
from rampfire.systems.figures.figure import BLANK, Figure
from rampfire.systems.plan import LOOP_SECONDS, NO_RAMP, Table
from rampfire.systems.scene import EffectInstance, RenderEntity, Scene, mix_seeds

Failures = dict[tuple[int, int], Exception]
"""The errors of a body's looks, by the places that `Routed` gives."""

Calm = tuple[bool, int]
"""The arguments of `Look.calmed`."""

_SPRITE, _SPARKS = Kind.SPRITE, Kind.SPARKS
_NO_MOTION = (0.0,) * 16
"""A sprite's columns from `pulse` to `size_px`."""


class ItemBuilder:
    """Writes the rows that looks ask for. It is the `Builder` that each look's `build` is handed."""

    figure: Figure
    lift = 0.0
    _entity: RenderEntity
    _instance: EffectInstance
    _look: Look
    _blends: list[tuple[int, float, float, Sequence[float], int]]
    """Each is its effect, the shares of the color and of the opacity that it takes, its color and its ramp."""
    _filters: list[tuple[int, int]]
    _failures: Failures

    def __init__(self, scene: Scene) -> None:
        plan = self._plan = scene.plan
        self._world = scene.world
        self._ramps, self._shaders = scene.ramps, scene.shaders
        tables = (plan.bodies, plan.effects, plan.items, plan.blends, plan.filters, plan.lights, plan.motions)
        self._writers = {table: table.claim("effects") for table in tables}
        self._copiers = {it: self._writers[it].copier("body", "effect", "seed") for it in (plan.items, plan.lights)}
        self._copiers[plan.effects] = self._writers[plan.effects].copier("body")
        self._spare_rows: list[tuple[Table, int]] = []
        """Those of the look that is being built again, last first."""
        self.look_images = LookImages(scene.images, scene.ramps)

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

    def tint(self, color: Sequence[float], amount: float) -> None:
        """Move the sprite's pixels toward a color."""
        self._blend(amount, 0, color, NO_RAMP)

    def recolor(self, ramp: RampSource, amount: float) -> None:
        """Move the sprite's pixels toward a ramp's colors for their luma."""
        self._blend(amount, 0, (0, 0, 0), self._ramp(ramp))

    def fade(self, opacity: float) -> None:
        """Make the sprite translucent."""
        self._blend(0, 1 - opacity, (0, 0, 0), NO_RAMP)

    def shade(self, *recipe: Any) -> None:
        """Run the sprite through a shader. The arguments are those of `Shaders.recipe`."""
        self._expect(needs_pass=False)
        self._filters.append((self._effect, self._plan.recipes.number(self._shaders.recipe(*recipe))))

    def move(self, pose: Sequence[float], swing: Sequence[float], hz: float, is_jerky: bool) -> None:
        """Add a row of motion to the body."""
        self._expect(needs_pass=False)
        self.lift += pose[1]
        self._add(self._plan.motions, (self._effect, self._entity.row, self._seed, *pose, *swing, bool(is_jerky), hz))

    def hold(self) -> None:
        """Stop the sprite's animation where it was when the effect began."""
        self._expect(needs_pass=False)
        self._entity.stopped_at = min(self._entity.stopped_at, self._instance.first_shown)

    def sprite(self) -> Image:
        """The body's own image, kept on its frame."""
        plan = self._plan
        return _following(plan.images.number(self.figure.picture), plan.ramps.number(self._entity.ramp))

    def shape(self, frames: int = 1, ramp: RampSource | None = None) -> Image:
        """The image of an edge, which loops through this many frames for each of the sprite's."""
        return _following(
            self._plan.images.number(self.figure.picture), NO_RAMP if ramp is None else self._ramp(ramp), frames
        )

    def body_of(self, entity: int) -> int:
        """The row of another entity's body, or -1 if it has none. The look is built again when that changes."""
        self._world.watchers.setdefault(entity, WeakSet()).add(self._entity)
        other = self._world.entities.get(entity)
        return other.row if other and other.figure else -1

    def silhouette(self, size: Pair) -> Image:
        """The body's shape in white, kept on its frame and resized by these factors."""
        shape = self._loaded((self.figure.picture, size), self.look_images.silhouette, self.figure.picture, size)
        return _following(self._plan.images.number(shape), NO_RAMP)

    def image(
        self, source: ImageSource, frame: FrameChoice, ramp: RampSource | None, fps: float | None = None,
        most_fps: float = math.inf, sizes: tuple[tuple[int, int], ...] = (),
    ) -> Image:  # fmt: skip
        """Load an image that starts with the effect, unless this body has loaded it already."""
        key: Any = source, frame, ramp, fps, most_fps, sizes, self.figure.picture.is_smooth
        found = self._entity.assets.get(key)
        # One that has no start of its own is the same for every look, and its numbers hold while a row names them.
        if found and math.isnan(found[0].start):
            return found[0]  # type: ignore[no-any-return]
        loaded: LookImage = (found or self._assets.get(key) or (None, self.look_images.get(key)))[1]
        picture, timing = loaded.picture, loaded.picture.timing
        number, resolved = self._plan.images.number(picture), self._plan.ramps.number(loaded.ramp)
        if timing is None or timing.is_even_loop:
            # The GPU runs an even loop by itself, and each body from a frame of its own so that a crowd is not in step.
            playing = len(picture.frames), 1 / timing.total_seconds if timing else 0, math.nan, math.inf
        else:
            playing = 1, 0, self._instance.first_shown, math.inf if self._entity.frozen_at is None else self._now
        self._entity.assets[key] = (
            (image := Image(number, resolved, *playing, False, loaded.fit, picture.width)),
            loaded,
        )
        return image

    def add_item(
        self, kind: Kind, image: Image, color: Sequence[float], opacity: float, additive: float = 0,
        add: Sequence[float] = (0, 0, 0), hz: float | None = None, pulse: float = 0, pulse_hz: float = 0,
        lean: float = 0,
        offset: Pair = (0, 0), area: Pair = (0, 0), count: int = 0, velocity: Pair = (0, 0),
        acceleration: Pair = (0, 0), spread: Pair = (0, 0), size_px: Pair = (0, 0), radius: float = 0, phase: float = 0,
    ) -> None:  # fmt: skip
        """Add a row of the plan's items, in front of those so far. Sparks that have died add none."""
        if not self._look.needs_pass:
            self._expect(needs_pass=True)
        (number, ramp, frames, own_hz, start, stop, follows, _, _), (red, green, blue, alpha) = image, color
        hz = own_hz if hz is None else hz
        if kind is _SPARKS:
            if self._now >= (death := self._instance.first_shown + 1 / hz):
                return
            # At the rate that the shader rounds it to.
            phase = -(self._instance.first_shown % LOOP_SECONDS) * round(hz * LOOP_SECONDS) / LOOP_SECONDS
            self._entity.due = min(self._entity.due, death)
        self._order += 1
        self._add(self._plan.items, (
            kind, lean, self._entity.row, self._seed, count, ramp, opacity * alpha, additive, hz, frames, pulse,
            pulse_hz, radius, phase, offset[0], offset[1], area[0], area[1], velocity[0], velocity[1], acceleration[0],
            acceleration[1], spread[0], spread[1], size_px[0], size_px[1], number, follows, start, stop, red, green,
            blue, add[0], add[1], add[2], NO_RAMP, self._effect, self._order,
        ))  # fmt: skip

    def add_light(
        self, color: Sequence[float], ramp: RampSource | None, tiles: float, flicker: float, offset: Pair
    ) -> None:
        """Add a row of the plan's lights."""
        self._expect(needs_pass=True)
        hue = (1, 1, 1) if ramp is None else self._loaded(("light", ramp), lambda: self._ramps.light_of(ramp).tolist())
        rgb = color[0] * hue[0], color[1] * hue[1], color[2] * hue[2]
        self._add(self._plan.lights, (self._effect, self._entity.row, self._seed, *rgb, tiles, flicker, *offset))

    def _fits(self, entity: RenderEntity, instance: EffectInstance, is_still: bool, most_hz: int) -> bool:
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

    def _add(self, table: Table, values: tuple[Any, ...]) -> int:
        if self._spare_rows and self._spare_rows[-1][0] is table:
            self._writers[table].stage(row := self._spare_rows.pop()[1], values)
        else:
            self._entity.rows.append((table, row := self._writers[table].add(values)))
        return row

    def _expect(self, *, needs_pass: bool) -> None:
        """What a look builds must be what its route was decided from."""
        if self._look.needs_pass != needs_pass:
            what = "draws in a pass" if needs_pass else "changes the sprite in place"
            raise RampfireError(f"{type(self._look).__name__} {what}, so its needs_pass must be {needs_pass}")

    def _loaded(self, key: Any, load: Callable[..., Any], *arguments: Any) -> Any:
        """What the body used last time is not looked up again, so it stays the same file after a `chdir` too."""
        found = self._entity.assets[key] = self._assets.get(key) or load(*arguments)
        return found

    def _ramp(self, ramp: Any) -> int:
        return self._plan.ramps.number(self._entity.assets.get(ramp) or self._loaded(ramp, self._ramps.resolve, ramp))

    def _blend(self, amount: float, fading: float, color: Sequence[float], ramp: int) -> None:
        self._expect(needs_pass=False)
        self._blends.append((self._effect, amount, fading, color, ramp))

    def _add_sprite(self) -> None:
        """A tint and a recolor both give up a share of the color so far, and put their own in its place.

        Each further ramp adds its share of the color with no coverage, which is exact for translucent pixels too.
        """
        entity, plan, blends = self._entity, self._plan, self._blends
        recolors = [(rank, it[-1]) for rank, it in enumerate(blends) if it[-1] != NO_RAMP] if blends else ()
        number, ramp = plan.images.number(self.figure.picture), plan.ramps.number(entity.ramp)
        for layer, (owner, recolor) in enumerate(recolors or [(-1, NO_RAMP)]):
            self._order, first = self._order + 1, float(layer == 0)
            head = _SPRITE, 0, entity.row, entity.seed, 0, ramp, 1, 1 - first, 0, 1
            tail = number, True, math.nan, math.inf, first, first, first, 0, 0, 0, recolor, -1, self._order
            item = self._add(plan.items, head + _NO_MOTION + tail)
            for rank, (effect, amount, fading, (red, green, blue, *_), _) in enumerate(blends):
                drop, share = (amount, amount, amount, fading, amount, amount, amount, amount), amount * first
                gain = 0, 0, 0, 0, red * share, green * share, blue * share, amount * (rank == owner)
                self._add(plan.blends, (effect, item, rank, *drop, *gain))
            for rank, (effect, recipe) in enumerate(self._filters):
                self._add(plan.filters, (effect, item, rank, recipe))


@lru_cache(1024)
def _seed_of(effect: str, index: int) -> int:
    return mix_seeds(index, effect)


@lru_cache(256)
def _following(number: int, ramp: int, frames: int = 1) -> Image:
    return Image(number, ramp, frames, follows=True)
