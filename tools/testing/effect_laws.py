"""Tries an effect on a real stage."""

import dataclasses
from collections.abc import Iterator
from contextlib import closing
from copy import copy
from typing import Any

import esper
import numpy as np
from PIL import Image

from rampfire.components import Burning, Effect, Frozen, Position, Sprite, TileMap, looks
from rampfire.components.effect import looks_of
from rampfire.components.looks.look import MAX_MARGIN_PX
from rampfire.systems.plan.layout import LOOP_SECONDS
from rampfire.systems.scene.instance import MAX_EASE_SECONDS
from rampfire.systems.stage import Stage
from rampfire.tools.testing.breach import Breach
from rampfire.tools.testing.frames import Frame, frame, step
from rampfire.tools.worlds import empty_stage, fresh_world

TILE_PX, SIDE_TILES, HOME, TWIN = 16, 7, (3, 3), (60, 3)
PADDING_PX = (37, 9, 4, 22)
MOST_LOOKS, MORE_MARGIN = 64, 8
# The time's wrap may change no more than this many times the pixels that another such instant does, and a few.
WRAP_SECONDS, WRAP_SLACK, WRAP_PIXELS = 2e-3, 3, 12


@dataclasses.dataclass
class _Wearing(Effect):
    worn: tuple[looks.Look, ...] = ()

    def describe(self) -> list[looks.Look]:
        return list(self.worn)


class EffectTrial:
    """Tries one effect against the laws. One stage serves all the checks, each from a cleared world at time 0."""

    def __init__(self, effect: Effect) -> None:
        self._effect = copy(effect)
        self._effect.seconds = None

    def breaches(self) -> list[Breach]:
        if breaches := [*self._check_times(), *self._check_description()]:
            return breaches
        with fresh_world(), closing(Stage(TILE_PX)) as self._stage:
            self._stage.prepare(self._effect)
            checks = (self._check_time, self._check_company, self._check_writes, self._check_margins, self._check_ends)
            return [breach for check in (*checks, self._check_padding) for breach in check()]

    def _check_times(self) -> Iterator[Breach]:
        for name in ("entrance_seconds", "exit_seconds"):
            if not 0 <= getattr(self._effect, name) <= MAX_EASE_SECONDS:
                yield Breach(3, f"its {name} is over {MAX_EASE_SECONDS}, so its picture lags behind the world")

    def _check_description(self) -> Iterator[Breach]:
        described = [looks_of(self._effect) for _ in range(8)]
        if any(other != described[0] for other in described):
            yield Breach(1, "describe() gives other looks each time; it may depend on the fields alone")
        if len(described[0]) > MOST_LOOKS:
            yield Breach(8, f"it has {len(described[0])} looks; one Emitter can hold any number of particles")

    def _check_time(self) -> Iterator[Breach]:
        def film(rate: int) -> list[Frame]:
            self._begin(copy(self._effect))
            return [self._after(1 / 6, rate) for _ in range(4)]

        if not np.array_equal(film(6), film(144)):
            yield Breach(1, "it looks different at another rate of updates")

        def changed_at(moment: float) -> int:
            self._stage.clock.seek(moment - WRAP_SECONDS / 2)
            return int((np.abs(self._after(0) - self._after(WRAP_SECONDS)).max(axis=-1) > 12).sum())

        # Only shaders: a loop of frames may rightly turn over at that very moment.
        self._begin(_Wearing(tuple(look for look in looks_of(self._effect) if isinstance(look, looks.Shader))))
        self._after(1)
        if changed_at(LOOP_SECONDS) > WRAP_PIXELS + WRAP_SLACK * max(changed_at(it) for it in (301.3, 517.7, 811.1)):
            yield Breach(1, f"its shader jumps when `time` starts again after {LOOP_SECONDS} s; use cycle(hz)")

    def _check_company(self) -> Iterator[Breach]:
        others = [it for it in (Burning(), Frozen()) if type(it) is not type(self._effect)]
        pictures = []
        for order in ([self._effect, *others], [*others, self._effect]):
            entity = self._begin()
            for effect in order:
                esper.add_component(entity, copy(effect))
                self._stage.update(0)
            pictures.append(self._after(1))
        if not np.array_equal(pictures[0], pictures[1]):
            yield Breach(2, "it looks different if it is added before or after other effects")

        self._begin(copy(self._effect))
        alone = self._after(1)
        entity = self._begin()
        for twin in (copy(self._effect), *(variant for _, variant in self._variants())):
            esper.create_entity(Position(*TWIN), Sprite("orc"), twin)
        esper.add_component(entity, copy(self._effect))
        if not np.array_equal(self._after(1), alone):
            yield Breach(2, "it looks different when other entities wear it too")

    def _check_writes(self) -> Iterator[Breach]:
        for name, variant in self._variants():
            self._begin(variant)
            expected = self._after(1)
            self._begin(written := dataclasses.replace(self._effect))
            self._stage.update(0.5)
            setattr(written, name, getattr(variant, name))
            if not np.array_equal(self._after(0.5), expected):
                yield Breach(3, f"writing its {name} does not show as making it with that {name} does")
            if _shader_texts(variant) - _shader_texts(self._effect):
                yield Breach(8, f"a new {name} makes a new shader, which must compile in mid-play; use a uniform")

    def _check_margins(self) -> Iterator[Breach]:
        def film(more: int) -> list[Frame]:
            shaders = [copy(look) for look in looks_of(self._effect) if isinstance(look, looks.Shader)]
            for shader in shaders:
                vars(shader)["margin"] = min(shader.margin + more, MAX_MARGIN_PX)
            self._begin(_Wearing(tuple(shaders)))
            return [self._after(0.37) for _ in range(5)]

        if not np.array_equal(film(0), film(MORE_MARGIN)):
            yield Breach(4, "its shader paints past its margin, and is cut off there")

    def _check_ends(self) -> Iterator[Breach]:
        entity = self._begin()
        plain = self._after(0)
        esper.add_component(entity, copy(self._effect))
        whole = self._after(1)
        self._stage.shatter(entity)
        if not np.array_equal(self._after(0), whole):
            yield Breach(5, "a shatter does not start as the body looked")
        self._stage.summon(entity)
        self._stage.settle()
        esper.remove_component(entity, type(self._effect))
        if not np.array_equal(self._after(MAX_EASE_SECONDS), plain):
            yield Breach(2, "it leaves a trace after it is removed")

        self._level.visible[HOME[::-1]] = False
        unseen = self._after(1)
        esper.add_component(entity, copy(self._effect))
        if not np.array_equal(self._after(1), unseen):
            yield Breach(6, "it shows on a body that is out of sight")

    def _check_padding(self) -> Iterator[Breach]:
        images, films = self._stage.images, []
        orc, ramp = images.get("orc").frames[0], images.own_ramp("orc")
        for left, top, right, bottom in ((0, 0, 0, 0), PADDING_PX):
            images.add("padded", Image.fromarray(np.pad(orc, ((top, bottom), (left, right), (0, 0)))), ramp=ramp)
            anchor = left + orc.shape[1] / 2, top + orc.shape[0] / 2
            self._begin(copy(self._effect), sprite=Sprite("padded", seed=1, anchor=anchor))
            films.append([self._after(0.37) for _ in range(3)])
        if not np.array_equal(films[0], films[1]):
            yield Breach(9, "it looks different when its figure has clear padding")

    def _variants(self) -> Iterator[tuple[str, Effect]]:
        """Each field that has an obvious other value: its name, and the effect with that changed."""
        for field in (it for it in dataclasses.fields(self._effect) if it.init):
            value = getattr(self._effect, field.name)
            if (other := _another(field.name, value)) not in (None, value):
                try:
                    variant = dataclasses.replace(self._effect, **{field.name: other})
                except Exception:
                    continue  # the effect may refuse the value in any way
                yield field.name, variant

    def _begin(self, *effects: Effect, sprite: Sprite | None = None) -> int:
        empty_stage(self._stage)
        self._level = TileMap(np.zeros((SIDE_TILES, SIDE_TILES), int), ["floor"], ambient="#9090b0")
        esper.create_entity(self._level)
        return esper.create_entity(Position(*HOME), sprite or Sprite("orc", seed=1), *effects)

    def _after(self, seconds: float, rate: int = 1) -> Frame:
        step(self._stage, seconds, rate)
        return frame(self._stage, (SIDE_TILES * TILE_PX,) * 2)


def _another(name: str, value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1 if isinstance(value, int) and value < 2 else type(value)(value / 2) or 0.5
    return {"color": "#30c070", "ramp": "emerald"}.get(name.rpartition("_")[2])


def _shader_texts(effect: Effect) -> set[object]:
    return {look.source for look in looks_of(effect) if isinstance(look, looks.Shader)}
