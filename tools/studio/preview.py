"""One working version of the user's files, on a stage and in a world of its own."""

import dataclasses
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import arcade
import esper
import numpy as np

from rampfire.components import Effect, Position, Sprite, Tile, TileMap, cues
from rampfire.components.effect import looks_of
from rampfire.components.names import effects_by_name, make_effect
from rampfire.systems.director import ScreenTransitions
from rampfire.systems.effects import Step
from rampfire.systems.ramps.library import file_and_row
from rampfire.systems.stage import Stage
from rampfire.systems.timeline.bursts import Burst
from rampfire.systems.transitions import Transition
from rampfire.systems.widgets import ImageWidget
from rampfire.tools.canvas import Canvas
from rampfire.tools.catalog import cue_named, cues_by_name
from rampfire.tools.cue_room.fields import make_cue
from rampfire.tools.cue_room.film import LEAD_SECONDS, CueFilm
from rampfire.tools.cue_room.parts import effects_in, parts_of
from rampfire.tools.cue_room.room import Room
from rampfire.tools.output import Frame
from rampfire.tools.studio.controls import BURST_DEFAULTS
from rampfire.tools.studio.recipe import Recipe
from rampfire.tools.studio.sources import is_watchable
from rampfire.tools.worlds import OwnWorld, empty_stage

LOOP_SECONDS, PLAY_FROM, PLAY_SECONDS = 4.0, 0.8, 1.6
"""A burst or a transition plays within each loop."""
SIDE_SPRITES = 3
BACKGROUNDS = {"dark": "#1e1e30", "light": "#d8d0c0", "lit room": "black"}


class Preview:
    """What the studio shows for a recipe: a sprite with its effects and a burst or a transition, or else a cue."""

    def __init__(self, own: Mapping[str, object]) -> None:
        """`own` is what the user's file defines."""
        self.kinds, built_in = effects_by_name(own.values()), effects_by_name()
        self.own_effects = [name for name, kind in self.kinds.items() if kind is not built_in.get(name)]
        self.cue_kinds, built_in_cues = cues_by_name(own.values()), cues_by_name()
        self.own_cues = [name for name, kind in self.cue_kinds.items() if kind is not built_in_cues.get(name)]
        self.cue: cues.Cue | None = None
        self.film: CueFilm | None = None
        self.transitions = {name: it for name, it in own.items() if isinstance(it, Transition)}
        self.effects: dict[str, Effect] = {}
        self.transition: Transition | None = None
        self._world = OwnWorld("studio")
        with self._world.entered():
            self.stage = Stage(tile_size=1)
        self._canvas: Canvas | None = None

    def apply(self, recipe: Recipe) -> None:
        """Start over from time 0, and draw once so that any fault shows now."""
        with self._world.entered():
            self._recipe = dataclasses.replace(recipe)
            self.effects = {name: self._make_effect(recipe, name) for name in recipe.effects}
            self.transition = self._make_transition(recipe, recipe.transition) if recipe.transition else None
            picture = self.stage.images.get(recipe.sprite)
            self._sprite_px = max(picture.width, picture.height)
            if self.stage.scene.tile_size[0] != self._sprite_px:
                self.stage.close()
                self.stage = Stage(tile_size=self._sprite_px)
            self.stage.prepare(*self.effects.values())
            self._populate()
            self._canvas = None
        self.cue = film = None
        if recipe.cue:
            kind, values = cue_named(recipe.cue, self.cue_kinds), recipe.values_of("cue", recipe.cue)
            self.cue = make_cue(kind, Room(), values, self.kinds)
            film = CueFilm(self.cue, Sprite(recipe.sprite, ramp=recipe.ramp), [*self.effects.values()])
        if self.film:
            self.film.close()
        self.film = film
        if not film:
            self.frame(PLAY_FROM + PLAY_SECONDS / 2, 1)

    @property
    def loop_seconds(self) -> float:
        return self.film.loop_seconds if self.film else LOOP_SECONDS

    @property
    def size_px(self) -> tuple[int, int]:
        return self.film.size_px if self.film else (self.side_px, self.side_px)

    @property
    def side_px(self) -> int:
        return SIDE_SPRITES * self._sprite_px

    def explain(self) -> list[Step]:
        return self.film.explain() if self.film else self.stage.explain(self._entity)

    def frame(self, seconds: float, zoom: int, *, is_clear: bool = False) -> Frame:
        """The picture at a moment of the loop. Moments may be asked for in any order."""
        if self.film:
            return self.film.frame(seconds - LEAD_SECONDS, zoom)
        progress = min(max((seconds % LOOP_SECONDS - PLAY_FROM) / PLAY_SECONDS, 0), 1)
        with self._world.entered():
            self.stage.clock.seek(seconds)
            if self._burst:
                # At 1 it would be over, and could not be scrubbed back.
                self._burst.progress = min(progress, 0.9999)
            canvas = self._canvas_for(zoom)
            if playback := self._screen.playback:
                playback.seek(progress)
            background = (0, 0, 0, 0) if is_clear else BACKGROUNDS[self._recipe.backdrop]
            return canvas.capture(self._draw, background)

    def files(self) -> set[Path]:
        """Every file that it has read, to be watched."""
        return self.named_files() | set(self.stage.images.frames(self._recipe.sprite).files)

    def named_files(self) -> set[Path]:
        """The files that its effects, its cue and its transition name, whether or not they could be read."""
        effects, parts = [*self.effects.values()], list[object]()
        # A cue that cannot describe itself has been reported already.
        with suppress(Exception):
            if self.cue:
                effects += effects_in(self.cue)
                parts += [getattr(it, "sprite", it) for it in parts_of(self.cue)]
        parts += [look for it in effects for look in looks_of(it)]
        named = (getattr(it, field, None) for it in parts for field in ("image", "ramp", "source", "shape"))
        sources = [*(getattr(it, "path", it) for it in named), self.transition and self.transition.kind.name]
        paths = (file_and_row(it)[0] for it in sources if isinstance(it, str | os.PathLike) and "{" not in str(it))
        return {path for path in paths if is_watchable(path)}

    def close(self) -> None:
        if self.film:
            self.film.close()
        self.stage.close()
        self._world.close()

    def _draw(self) -> None:
        self.stage.draw()
        self._screen.draw()

    def _populate(self) -> None:
        recipe, stage = self._recipe, self.stage
        empty_stage(stage)
        if recipe.backdrop == "lit room":
            floor = Tile("floor", "flagstone", variants=(50, 45, 5))
            esper.create_entity(TileMap(np.zeros((SIDE_SPRITES,) * 2, int), [floor], ambient="#484c78"))
        middle = SIDE_SPRITES // 2
        self._entity = esper.create_entity(
            Position(middle, middle), Sprite(recipe.sprite, ramp=recipe.ramp), *self.effects.values()
        )
        stage.update(0)
        # Settled, or the effects would blink each time that the loop starts.
        stage.settle()
        self._burst: Burst | None = None
        if recipe.burst:
            stage.clock.seek(PLAY_FROM)
            play = stage.shatter if recipe.burst == "shatter" else stage.summon
            self._burst = play(
                self._entity, PLAY_SECONDS, **{**BURST_DEFAULTS, **recipe.values_of("burst", recipe.burst)}
            )

    def _canvas_for(self, zoom: int) -> Canvas:
        side = self.side_px * zoom
        if self._canvas is None or self._canvas.framebuffer.size != (side, side):
            self._canvas = canvas = Canvas(side, side, zoom=zoom)
            old = ImageWidget(arcade.LBWH(0, 0, self.side_px, self.side_px), "story_day", fit="cover", pixelated=True)
            self._screen = ScreenTransitions(lambda: canvas.capture(old.draw, "black"), canvas.framebuffer)
            if self.transition:
                self._screen.change(self.transition).paused = True
        return self._canvas

    def _make_effect(self, recipe: Recipe, name: str) -> Effect:
        """An effect with the recipe's values, less those for fields that its class no longer has."""
        effect = make_effect(name, self.kinds)
        names, values = {it.name for it in dataclasses.fields(effect)}, recipe.values_of("effect", name)
        return dataclasses.replace(effect, **{field: value for field, value in values.items() if field in names})

    def _make_transition(self, recipe: Recipe, name: str) -> Transition:
        base, values = self.transitions.get(name) or Transition(name), dict(recipe.values_of("transition", name))
        easing, backward = values.pop("easing", base.curve), values.pop("backward", base.backward)
        options = base.given_options | {key: value for key, value in values.items() if key in base.kind.options}
        return Transition(
            base.kind, 1, easing, seed=base.seed, backward=backward, through=base.through, options=options
        )
