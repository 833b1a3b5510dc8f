"""Tries a cue in the room, on real stages."""

import dataclasses
import itertools
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import esper
import numpy as np

from rampfire.components import RampfireError, Sprite, TileMap, cues
from rampfire.systems.comfort import INSTANT, Comfort
from rampfire.tools.canvas import Canvas
from rampfire.tools.cue_room.film import LEAST_SECONDS, MAX_SECONDS
from rampfire.tools.cue_room.parts import effects_in, with_each_part
from rampfire.tools.cue_room.room import FOES_FROM_COLUMN, HEIGHT_TILES, MOST_FOES, WIDTH_TILES, Room
from rampfire.tools.cue_room.take import Take
from rampfire.tools.output import Frame
from rampfire.tools.testing.breach import Breach
from rampfire.tools.testing.cue_purity import purity_breaches
from rampfire.tools.testing.frames import step
from rampfire.tools.testing.gl_calls import counting_gl_calls

TILE_PX, FAST_RATE, LATE_SECONDS = 16, 144, 60
SHARES = (0.08, 0.35, 0.7)
"""How far through the cue its pictures are taken."""
OVERHANG_TILES = 1
"""What is in sight may reach this far over its edge, as a tall figure or a number does."""
SPARE_DRAWS = 4
"""With more victims, more kinds of thing may show at one moment."""


class CueTrial:
    """Plays one cue many times over. Only the two takes whose pictures are compared need a stage each."""

    def __init__(self, make: Callable[[Room], cues.Cue]) -> None:
        self._make, self._canvas = make, Canvas(WIDTH_TILES * TILE_PX, HEIGHT_TILES * TILE_PX)

    def breaches(self) -> list[Breach]:
        """All that it finds. A cue that is not the same each time can be tried no further."""
        with closing(_new_take()) as self._take, self._take.in_world():
            if not isinstance(cue := self._make(self._take.room), cues.Cue):
                raise RampfireError(f"the function must return a cue, not {cue!r}")
            world = _world_state()
            found = list(purity_breaches(cue))
            if _world_state() != world:
                found.append(Breach(3, "describe() changes the world; let the rules do that, and the cue only report"))
            if found:
                return found
            self._effects = effects_in(cue)
            checks = self._check_time_and_cost, self._check_sight, self._check_calls, self._check_traces
            return list({breach: None for check in checks for breach in check()})

    def _check_time_and_cost(self) -> Iterator[Breach]:
        jumped, draws, compiles = self._film(self._take, None)
        with closing(_new_take()) as twin, twin.in_world():
            stepped, _, _ = self._film(twin, FAST_RATE)
        if not np.array_equal(jumped, stepped):
            yield Breach(1, "it looks different at another rate of updates; let no effect or Call count updates")
        self._take.start_over(Room(tuple(range(2, 2 + MOST_FOES))))
        _, crowd_draws, crowd_compiles = self._film(self._take, None)
        if compiles or crowd_compiles:
            yield Breach(8, "a shader compiles in mid-play, though its effects were prepared; vary uniforms, not GLSL")
        if crowd_draws > draws + SPARE_DRAWS:
            yield Breach(
                8, f"it takes {draws} draw calls with {len(Room().foes)} foes and {crowd_draws} with {MOST_FOES}; "
                "give every victim the same effects",
            )  # fmt: skip

    def _film(self, take: Take, rate: float | None) -> tuple[list[Frame], int, int]:
        """Play the cue. Returns its pictures, the most draw calls that one takes, areas aside, and the shaders it made.

        With no `rate`, each picture is reached in one step.
        """
        stage, frames, most_draws = take.stage, [], 0
        take.set_up(cue := self._make(take.room))
        stage.prepare(*self._effects)
        # A program that an earlier stage compiled is kept, so the stage's own list of shaders is counted too.
        shaders = len(stage.scene.shaders.sources)
        with counting_gl_calls() as counts:
            take.play(cue)
            for moment in _moments_of(take):
                if rate:
                    step(stage, moment - stage.clock.now, rate)
                counts["draw"] = 0
                frames.append(self._shot(take, moment))
                most_draws = max(most_draws, counts["draw"] - len(stage.scene.plan.cue_shapes))
            stage.settle()
        return frames, most_draws, counts["compile"] + len(stage.scene.shaders.sources) - shaders

    def _check_sight(self) -> Iterator[Breach]:
        take, advice = self._take, "give each Shake, ScreenFlash and Wait a place `at`"
        cue = self._begin(np.s_[:])
        before = self._shot(take, 0)
        take.play(cue)
        if take.stage.busy or take.stage.timeline.seconds_left:
            yield Breach(6, f"it takes time when it is wholly out of sight; {advice}")
        if any((self._shot(take, it) != before).any() for it in _moments_of(take)[:2]):
            yield Breach(6, f"it shows when it is wholly out of sight; {advice}")

        edge, overhang = FOES_FROM_COLUMN, OVERHANG_TILES
        for hidden, dark in (
            (np.s_[edge:], np.s_[(edge + overhang) * TILE_PX :]),
            (np.s_[:edge], np.s_[: (edge - overhang) * TILE_PX]),
        ):
            # A shake or a flash of the screen that is seen rightly covers the whole picture.
            cue = self._begin(hidden, Comfort(shake=0, flashes_per_second=0))
            before = self._shot(take, 0)[:, dark]
            take.play(cue)
            if any((self._shot(take, it)[:, dark] != before).any() for it in _moments_of(take)):
                yield Breach(6, "half out of sight, it paints on unseen tiles; use an Area in place of a large sprite")

    def _check_calls(self) -> Iterator[Breach]:
        orders = {how: self._calls_when(how) for how in ("seen", "out of sight", "hurried", "settled", "instant")}
        for how, order in orders.items():
            if order != orders["seen"]:
                yield Breach(7, f"its Calls come in another order when it is {how}; write them in the order they land")
            if sorted(order[:-1]) != list(range(order[-1])):
                yield Breach(7, f"its Calls are not each made once when it is {how}; let none of them stop the clock")

    def _calls_when(self, how: str) -> list[int]:
        """The numbers of its calls, and of one before it and one after, as they are made; and then their count."""
        take, made, numbers = self._take, list[int](), itertools.count()

        def noted(part: cues.Cue) -> cues.Cue:
            if not isinstance(part, cues.Call):
                return part
            number = next(numbers)

            def call() -> None:
                made.append(number)
                part.function()

            return cues.Call(call, part.at)

        cue = self._begin(np.s_[: WIDTH_TILES * (how == "out of sight")], Comfort(INSTANT if how == "instant" else 1))
        turn: list[cues.Cue] = [cues.Call(list), cue, cues.Call(list)]
        take.stage.timeline.play(*(with_each_part(it, noted) for it in turn))
        take.go_to(0)
        end = take.stage.timeline.seconds_left
        take.go_to(_moments_of(take)[0])
        if how == "hurried":
            take.stage.timeline.hurry()
        elif how == "settled":
            take.stage.settle()
        take.go_to(end + 1)
        return [*made, next(numbers)]

    def _check_traces(self) -> Iterator[Breach]:
        take, stage, cue = self._take, self._take.stage, self._begin()
        stage.clock.seek(LATE_SECONDS)
        world, untouched, rows = _world_state(), self._shot(take, 0), len(stage.scene.plan.bodies)
        stage.clock.seek(0)
        stage.timeline.play(cue)
        take.go_to(LATE_SECONDS - 1)
        if _world_state() != world:
            yield Breach(7, "one of its Calls changes the world; let the rules do that, before the cue is played")
            return
        # A body that has shattered rightly stays hidden.
        for entity in (take.room.caster, *take.room.foes):
            stage.summon(entity, 0)
        stage.stains.clear()
        if (self._shot(take, LATE_SECONDS) != untouched).any() or stage.busy or len(stage.scene.plan.bodies) != rows:
            yield Breach(2, f"it leaves a trace after {LATE_SECONDS} s; what lasts should be a Stain or a component")

    def _begin(self, hidden: slice = np.s_[:0], comfort: Comfort | None = None) -> cues.Cue:
        """Start over with some of the room's columns out of sight, and return the cue."""
        take = self._take
        take.start_over(Room())
        take.level.visible[:, hidden] = False
        for field in dataclasses.fields(comfort := comfort or Comfort()):
            setattr(take.stage.comfort, field.name, getattr(comfort, field.name))
        take.set_up(cue := self._make(take.room))
        return cue

    def _shot(self, take: Take, moment: float) -> Frame:
        take.go_to(moment)
        return self._canvas.capture(take.stage.draw, "black")


def _new_take() -> Take:
    return Take(Room(), Sprite("orc"), tile_px=TILE_PX)


def _moments_of(take: Take) -> list[float]:
    """When to look at the cue that has just been played."""
    seconds = min(take.stage.timeline.seconds_left or LEAST_SECONDS, MAX_SECONDS)
    return [round(it * seconds, 3) for it in SHARES]


def _world_state() -> dict[int, Any]:
    """Every entity that is alive, with its components' values."""

    def value_of(it: object) -> object:
        return [grid.tobytes() for grid in (it.tiles, it.visible, it.explored)] if isinstance(it, TileMap) else repr(it)

    alive = filter(esper.entity_exists, esper.get_entities())
    return {it: list(map(value_of, esper.components_for_entity(it))) for it in alive}
