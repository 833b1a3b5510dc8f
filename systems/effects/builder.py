"""Writes the rows of the plan that looks ask for."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any
from weakref import WeakSet

from rampfire.components import RampfireError
from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.looks import Look
from rampfire.components.looks.builder import Image, Kind, Pair
from rampfire.components.ramp import RampSource
from rampfire.systems.effects.fitting import LookImage, LookImages
from rampfire.systems.figures.figure import Figure
from rampfire.systems.plan import LOOP_SECONDS, NO_RAMP, Table
from rampfire.systems.scene import EffectInstance, RenderEntity, Scene

_SPRITE, _SPARKS = Kind.SPRITE, Kind.SPARKS
_NO_MOTION = (0.0,) * 16
"""A sprite's columns from `pulse` to `size_px`."""


class ItemBuilder:
    """The `Builder` that each look's `build` is handed. `BodyBuilder` tells it which body and look are being built."""

    figure: Figure
    lift = 0.0
    _entity: RenderEntity
    _instance: EffectInstance
    _look: Look
    _now: float
    _effect: int
    """The instance's row of the plan's effects."""
    _order: int
    """How many items the body has so far."""
    _seed: int
    _assets: dict[Hashable, Any]
    """The images and the ramps that the body used when it was last built."""
    _blends: list[tuple[int, float, float, Sequence[float], int]]
    """The sprite's tints, recolors and fades. Each is its effect, the shares of the color and of the opacity that it
    takes, its color and its ramp."""
    _filters: list[tuple[int, int]]

    def __init__(self, scene: Scene) -> None:
        plan = self._plan = scene.plan
        self._world = scene.world
        self._ramps, self._shaders = scene.ramps, scene.shaders
        tables = (plan.bodies, plan.effects, plan.items, plan.blends, plan.filters, plan.lights, plan.motions)
        self._writers = {table: table.claim("effects") for table in tables}
        self._spare_rows: list[tuple[Table, int]] = []
        """The rows that the look which is being built again had, last first."""
        self.look_images = LookImages(scene.images, scene.ramps)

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

    def _add(self, table: Table, values: tuple[Any, ...]) -> int:
        if self._spare_rows and self._spare_rows[-1][0] is table:
            self._writers[table].stage(row := self._spare_rows.pop()[1], values)
        else:
            self._entity.rows.append((table, row := self._writers[table].add(values)))
        return row

    def _expect(self, *, needs_pass: bool) -> None:
        """Raise if the look builds something that its `needs_pass`, and so its route, does not allow."""
        if self._look.needs_pass != needs_pass:
            what = "draws in a pass" if needs_pass else "changes the sprite in place"
            raise RampfireError(f"{type(self._look).__name__} {what}, so its needs_pass must be {needs_pass}")

    def _loaded(self, key: Any, load: Callable[..., Any], *arguments: Any) -> Any:
        """Load an asset, unless the body used it last time. So it stays the same file after a `chdir` too."""
        found = self._entity.assets[key] = self._assets.get(key) or load(*arguments)
        return found

    def _ramp(self, ramp: Any) -> int:
        return self._plan.ramps.number(self._entity.assets.get(ramp) or self._loaded(ramp, self._ramps.resolve, ramp))

    def _blend(self, amount: float, fading: float, color: Sequence[float], ramp: int) -> None:
        self._expect(needs_pass=False)
        self._blends.append((self._effect, amount, fading, color, ramp))

    def _add_sprite(self) -> None:
        """Add the item of the body's own sprite, with its blends and its shaders.

        A tint and a recolor both give up a share of the color so far, and put their own in its place.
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


@lru_cache(256)
def _following(number: int, ramp: int, frames: int = 1) -> Image:
    return Image(number, ramp, frames, follows=True)
