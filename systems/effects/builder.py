"""Turns a body's routed looks into its rows of the plan."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from rampfire.components import RampfireError
from rampfire.components.looks import Look
from rampfire.components.looks.builder import Image, Kind, Pair
from rampfire.components.ramp import RampSource
from rampfire.components.sheet import FrameChoice, ImageSource
from rampfire.systems.assets import Picture
from rampfire.systems.assets.distance import distance_field, margin_for
from rampfire.systems.effects.routes import Routed
from rampfire.systems.plan.layout import LOOP_SECONDS, NO_RAMP
from rampfire.systems.scene import RenderEntity, Scene
from rampfire.systems.scene.bodies import mix_seeds
from rampfire.systems.scene.instance import EffectInstance

Failures = dict[tuple[int, int], Exception]
"""The errors of a body's looks, by the places that `Routed` gives."""

_NO_MOTION = (0.0,) * 16
"""A sprite's columns from `pulse` to `size_px`."""


class ItemBuilder:
    """The `Builder` that looks are handed, whose methods are described there.

    A body is always built whole, so no history can linger in its rows.
    """

    _entity: RenderEntity
    _instance: EffectInstance
    _look: Look

    def __init__(self, scene: Scene) -> None:
        self._plan, self._bodies = plan, _ = scene.plan, scene.bodies
        self._images, self._ramps, self._shaders = scene.images, scene.ramps, scene.shaders
        tables = (plan.bodies, plan.effects, plan.items, plan.blends, plan.filters, plan.lights, plan.motions)
        self._put = {table: table.claim("effects").put for table in tables}

    def build(
        self,
        entity: RenderEntity,
        instances: Sequence[EffectInstance],
        order: tuple[list[Routed], list[Routed]],
        calm: tuple[bool, int],
        now: float,
    ) -> Failures:
        """Write a body's rows anew, back to front. A look that fails holds up no other."""
        for table, row in entity.rows:
            table.remove(row)
        self._entity, self._assets, self._now, self._order = entity, entity.assets, now, 0
        entity.rows, entity.assets, entity.stopped_at = [], {}, math.inf
        self._put[self._plan.bodies](entity.row, bool(instances))
        failures: Failures = {}
        if not entity.is_placed:
            return failures

        self._blends: list[tuple[int, float, float, Sequence[float], int]] = []
        """Each is its effect, the shares of the color and of the opacity that it takes, its color and its ramp."""
        self._filters: list[tuple[int, int]] = []
        self.size_px = self._bodies.size_of(entity) if instances else (0, 0)
        frozen_at, effect_rows = math.nan if entity.frozen_at is None else entity.frozen_at, []
        for it in instances:
            envelope = it.start, it.start_level, it.end, it.entrance_seconds, it.exit_seconds
            effect_rows.append(self._add(self._plan.effects, *envelope, it.easing_until(now), frozen_at, entity.row))
        for routed_looks in order:
            for place, self._index, decision in routed_looks:
                self._instance, self._effect = instances[place], effect_rows[place]
                self._look = look = (decision.stand_in or self._instance.looks[self._index]).calmed(*calm)
                try:
                    if entity.figure or not look.needs_figure:
                        look.build(self)
                except Exception as error:
                    # A snapshot, or an effect that has been removed, can no longer be mended.
                    if self._instance.effect and entity.frozen_at is None:
                        failures[place, self._index] = error
            if routed_looks is order[0]:
                self._add_sprite()
        return failures

    @property
    def headroom(self) -> float:
        return self._figure.headroom

    def tint(self, color: Sequence[float], amount: float) -> None:
        self._blend(amount, 0, color, NO_RAMP)

    def recolor(self, ramp: RampSource, amount: float) -> None:
        self._blend(amount, 0, (0, 0, 0), self._plan.ramps.number(self._loaded(ramp, self._ramps.resolve, ramp)))

    def fade(self, opacity: float) -> None:
        self._blend(0, 1 - opacity, (0, 0, 0), NO_RAMP)

    def shade(self, *recipe: Any) -> None:
        self._expect(needs_pass=False)
        self._filters.append((self._effect, self._plan.recipes.number(self._shaders.recipe(*recipe))))

    def move(self, pose: Sequence[float], swing: Sequence[float], hz: float, is_jerky: bool) -> None:
        self._expect(needs_pass=False)
        self._add(self._plan.motions, self._effect, self._entity.row, self._seed(), *pose, *swing, bool(is_jerky), hz)

    def hold(self) -> None:
        self._expect(needs_pass=False)
        self._entity.stopped_at = min(self._entity.stopped_at, self._instance.first_shown)

    def sprite(self) -> Image:
        return self._in_step(self._figure, self._entity.parts[0][1] if self._entity.parts else None)

    def distance_field(self, reach: float) -> Image:
        figure, margin = key = self._figure, margin_for(reach)
        return self._in_step(self._loaded(key, self._images.cached, key, lambda: distance_field(figure, margin)), None)

    def image(
        self,
        source: ImageSource,
        frame: FrameChoice,
        ramp: RampSource | None,
        fps: float | None = None,
        most_fps: float = math.inf,
        width_px: float = 0,
    ) -> Image:
        key = source, frame, ramp, fps, most_fps, self._images.nearest_in_size(source, width_px) if width_px else source
        picture, resolved, frames, hz = self._loaded(key, self._load_image, *key)
        number, ramp_number = self._plan.images.number(picture), self._plan.ramps.number(resolved)
        if frames:
            return Image(number, ramp_number, frames, hz)
        stop = self._entity.frozen_at
        return Image(number, ramp_number, start=self._instance.first_shown, stop=math.inf if stop is None else stop)

    def add_item(
        self, kind: Kind, image: Image, color: Sequence[float], opacity: float, additive: float = 0, *,
        add: Sequence[float] = (0, 0, 0), hz: float | None = None, pulse: float = 0, pulse_hz: float = 0,
        offset: Pair = (0, 0), area: Pair = (0, 0), count: int = 0, velocity: Pair = (0, 0),
        acceleration: Pair = (0, 0), spread: Pair = (0, 0), size_px: Pair = (0, 0), radius: float = 0, phase: float = 0,
    ) -> None:  # fmt: skip
        self._expect(needs_pass=True)
        number, ramp, frames, own_hz, start, stop = image
        # A whole number of cycles in the GPU's loop of time, so that its wrap cannot be seen.
        hz = round((own_hz if hz is None else hz) * LOOP_SECONDS) / LOOP_SECONDS
        if kind is Kind.SPARKS:
            if self._now >= (death := self._instance.first_shown + 1 / hz):
                return
            phase, self._entity.due = -(self._instance.first_shown % LOOP_SECONDS) * hz, min(self._entity.due, death)
        red, green, blue, alpha = color
        self._order += 1
        self._add(
            self._plan.items, kind, self._entity.row, self._seed(), count, ramp, opacity * alpha, additive, hz, frames,
            pulse, round(pulse_hz * LOOP_SECONDS) / LOOP_SECONDS, radius, phase, *offset, *area, *velocity,
            *acceleration, *spread, *size_px, start, stop, red, green, blue, *add, number, NO_RAMP,
            self._effect, self._order,
        )  # fmt: skip

    def add_light(
        self, color: Sequence[float], ramp: RampSource | None, tiles: float, flicker: float, offset: Pair
    ) -> None:
        self._expect(needs_pass=True)
        hue = (1, 1, 1) if ramp is None else self._loaded(("light", ramp), self._ramps.light_of, ramp)
        rgb = color[0] * hue[0], color[1] * hue[1], color[2] * hue[2]
        self._add(self._plan.lights, self._effect, self._entity.row, self._seed(), *rgb, tiles, flicker, *offset)

    @property
    def _figure(self) -> Picture:
        assert self._entity.figure
        return self._entity.figure

    def _add(self, table: Any, *values: Any) -> int:
        row = self._put[table](None, *values)
        self._entity.rows.append((table, row))
        return row

    def _seed(self) -> int:
        return mix_seeds(self._entity.seed, f"{self._instance.name} {self._index}")

    def _expect(self, *, needs_pass: bool) -> None:
        """What a look builds must be what its route was decided from."""
        if self._look.needs_pass != needs_pass:
            what = "draws in a pass" if needs_pass else "changes the sprite in place"
            raise RampfireError(f"{type(self._look).__name__} {what}, so its needs_pass must be {needs_pass}")

    def _loaded(self, key: Any, load: Callable[..., Any], *arguments: Any) -> Any:
        """What the body used last time is not looked up again, so it stays the same file after a `chdir` too."""
        found = self._assets.get(key)
        found = self._entity.assets[key] = load(*arguments) if found is None else found
        return found

    def _load_image(
        self, source: ImageSource, frame: FrameChoice, ramp: RampSource | None, fps: float | None, most_fps: float,
        drawing: ImageSource,
    ) -> tuple[Any, ...]:  # fmt: skip
        """Its picture and ramp, and the frames and rate of an even loop, or 0 frames if it has times of its own."""
        picture = self._images.get(drawing, frame, fps)
        if picture.timing and min(picture.timing.seconds) * most_fps < 1:
            picture = self._images.get(drawing, frame, most_fps)
        resolved, timing = self._ramps.first_of(ramp, self._images.own_ramp(source)), picture.timing
        if timing is None:
            return picture, resolved, 1, 0
        # The GPU runs an even loop by itself, and each body from a frame of its own so that a crowd is not in step.
        return picture, resolved, len(picture.frames) * timing.is_even_loop, 1 / (timing.total_seconds or 1)

    def _in_step(self, picture: Picture, ramp: Any) -> Image:
        """A picture that is made from the sprite, kept on the sprite's frame."""
        entity, numbers = self._entity, (self._plan.images.number(picture), self._plan.ramps.number(ramp))
        if picture.timing is None:
            return Image(*numbers)
        stop = entity.stopped_at if entity.frozen_at is None else min(entity.stopped_at, entity.frozen_at)
        return Image(*numbers, start=entity.playing_since, stop=stop)

    def _blend(self, amount: float, fading: float, color: Sequence[float], ramp: int) -> None:
        self._expect(needs_pass=False)
        self._blends.append((self._effect, amount, fading, color, ramp))

    def _add_sprite(self) -> None:
        """A tint and a recolor both give up a share of the color so far, and put their own in its place.

        Each further ramp adds its share of the color with no coverage, which is exact for translucent pixels too.
        """
        entity, plan, blends = self._entity, self._plan, self._blends
        recolors = [(rank, it[-1]) for rank, it in enumerate(blends) if it[-1] != NO_RAMP] if blends else ()
        for picture, own_ramp in entity.parts:
            number, ramp, _, _, start, stop = self._in_step(picture, own_ramp)
            for layer, (owner, recolor) in enumerate(recolors or [(-1, NO_RAMP)]):
                self._order, first = self._order + 1, float(layer == 0)
                item = self._add(
                    plan.items, Kind.SPRITE, entity.row, entity.seed, 0, ramp, 1, 1 - first, 0, 1, *_NO_MOTION,
                    start, stop, first, first, first, 0, 0, 0, number, recolor, -1, self._order,
                )  # fmt: skip
                for rank, (effect, amount, fading, color, _) in enumerate(blends):
                    drop = (amount, amount, amount, fading, amount, amount, amount, amount)
                    tint = [channel * amount * first for channel in color[:3]]
                    self._add(plan.blends, effect, item, rank, *drop, 0, 0, 0, 0, *tint, amount * (rank == owner))
                for rank, (effect, recipe) in enumerate(self._filters):
                    self._add(plan.filters, effect, item, rank, recipe)
