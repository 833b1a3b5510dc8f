"""Cues that show a prop at one place: blasts, flares, splashes and slashes."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from rampfire.components import cues, looks
from rampfire.components.cues import Spot
from rampfire.components.looks.builder import ART_TILE_PX
from rampfire.components.looks.look import MAX_LIGHT_TILES
from rampfire.components.ramp import Ramp, RampSource, ResolvedRamp
from rampfire.systems.assets import procedural
from rampfire.systems.comfort import DIMMED_LIGHT, DIMMED_OPACITY
from rampfire.systems.figures.figure import BLANK, Figure
from rampfire.systems.timeline.player import tile_of
from rampfire.systems.timeline.props import COLLAPSE_SECONDS, PropPlayer

SPLASH_SECONDS, SLASH_SECONDS = 0.42, 0.13
MOST_FINE_BLAST_PX = 384
"""A wider fireball is drawn coarser than the map, since the time that it takes grows with its pixels."""


class BlastPlayer(PropPlayer[cues.Blast], plays=cues.Blast):
    """Draws a fireball to size, on the tiles that are in sight and that no wall shields."""

    landing_share = 0.2

    def read_cue(self, cue: cues.Blast) -> None:
        """Load its ramp, and note how far it reaches."""
        self.subject, self.reach = cue.at, math.ceil(cue.radius) + 2
        self._ramp = self.context.scene.ramps.first_of(cue.ramp)

    def prepare(self) -> float:
        """It shows if any tile that it strikes does, and results on all of those wait for it."""
        square, is_shown = self._square()
        is_struck = np.hypot(*np.moveaxis(square - self.aim, -1, 0)) <= self.cue.radius + 0.75
        self.is_shown, self.tiles = bool((is_shown & is_struck).any()), list(map(tuple, square[is_struck].tolist()))
        return self.cue.seconds

    def begin(self) -> None:
        """Add the fireball, with a light. Past the limit on flashes, both are dimmed."""
        if not (self.is_shown and self.seconds):
            return
        radius, seconds, (square, is_shown) = self.cue.radius, round(self.seconds, 3), self._square()
        # The picture is centered on the blast, which may lie between tiles.
        density = min(self.density, max(MOST_FINE_BLAST_PX // (len(square) - 2), ART_TILE_PX))
        steps = (np.arange((len(square) - 2) * density) + 0.5) / density + 1
        columns, rows = ((steps + self.aim[axis] - tile_of(self.aim)[axis]).astype(int) for axis in (0, 1))
        key = ("blast", radius, seconds, is_shown.tobytes(), rows.tobytes(), columns.tobytes())
        images, (width, height) = self.context.scene.images, self.context.scene.tile_size
        picture = images.cached(key, lambda: procedural.blast(radius, density, seconds, is_shown[rows][:, columns]))
        tiles = min(radius + 3.5, MAX_LIGHT_TILES)
        intensity, opacity = (3, 1) if self.may_flash(tiles, 3) else (DIMMED_LIGHT, DIMMED_OPACITY)
        # Its picture keeps to the tiles in sight by itself, so it may show though its middle does not.
        self.add_prop(
            self.aim, Figure(picture), looks.Light(ramp=self._ramp, tiles=tiles, intensity=intensity), ramp=self._ramp,
            seconds=max(0.7 * seconds - COLLAPSE_SECONDS, 0), tint=(1, 1, 1, opacity), fogged=False,
            pixel=(width / density, height / density),
        )  # fmt: skip

    def _square(self) -> tuple[Any, Any]:
        """The tiles around it, as x and y indexed [y, x], and which of them it may show on."""
        steps, (x, y) = np.arange(-int(self.reach), int(self.reach) + 1), tile_of(self.aim)
        square = np.dstack(np.meshgrid(x + steps, y + steps))
        return square, self.context.scene.ground.reached_from(x, y, self.sight.sees_each(square))


class FlarePlayer(PropPlayer[cues.Flare], plays=cues.Flare):
    """Shines a light that holds and collapses."""

    def prepare(self) -> float:
        """It takes its cue's seconds, and then collapses."""
        return self.cue.seconds + COLLAPSE_SECONDS

    def begin(self) -> None:
        """Add the light. Past the limit on flashes, it is dimmed."""
        if self.is_shown:
            cue, held = self.cue, max(self.seconds - COLLAPSE_SECONDS, 0)
            most = 16 if self.may_flash(cue.radius, min(cue.strength, 16)) else DIMMED_LIGHT
            light = looks.Light(cue.color, cue.radius, intensity=min(cue.strength, most))
            self.add_prop(self.aim, BLANK, light, seconds=held, span=self.aim_span, shows_sprite=False)


class SplashPlayer(PropPlayer[cues.Splash], plays=cues.Splash):
    """Throws drops."""

    is_awaited = False

    def read_cue(self, cue: cues.Splash) -> None:
        """Load its ramp. The drops fly away from its source."""
        self.subject, self.cause = cue.at, cue.source
        self._ramp = _without_its_white(self.context.scene.ramps.resolve(cue.ramp))

    def prepare(self) -> float:
        """Every splash is as long."""
        return SPLASH_SECONDS

    def begin(self) -> None:
        """Add the drops."""
        if self.is_shown:
            drops = _drops(self.cue.count, self._ramp, self.direction, SPLASH_SECONDS / max(self.seconds, 0.01))
            # They are drawn in the pixels of the figure that they come from.
            participant, figure, pixel = self.participants.get(self.subject), BLANK, None
            if participant and participant.entity.figure:
                figure, pixel = participant.entity.figure.blank, self.context.scene.bodies.pixel_of(participant.entity)
            self.add_prop(self.aim, figure, drops, span=self.aim_span, pixel=pixel, shows_sprite=False)
            if self.prop and any(lift := self.box_at(self.subject)[:2]):
                self.context.poses.set(self.prop, *self.aim, *lift)


@lru_cache(256)
def _without_its_white(ramp: ResolvedRamp) -> ResolvedRamp:
    """Drops are born at the top of their ramp, where blood would be pink."""
    return Ramp.from_table(ramp.table[np.arange(256) * 3 // 4]) if isinstance(ramp, Ramp) else ramp


@lru_cache(256)
def _drops(count: int, ramp: RampSource | None, direction: Spot, pace: float) -> looks.Emitter:
    return looks.Emitter(
        count=count, life_seconds=SPLASH_SECONDS / pace, once=True, ramp=ramp, size_px=(1.8, 1), grows=True,
        offset=(0.2 * direction[0], 0.2 * direction[1]), area=(0.45, 0.45),
        velocity=(direction[0] * 2.1 * pace, (direction[1] * 2.1 + 1.7) * pace),
        spread=(1.5 * pace, 1.3 * pace), acceleration=(0, -10 * pace * pace),
    )  # fmt: skip


class SlashPlayer(PropPlayer[cues.Slash], plays=cues.Slash):
    """Cuts an arc across its place, in the pixels of whoever strikes."""

    is_awaited = False

    def read_cue(self, cue: cues.Slash) -> None:
        """Load its ramp."""
        self.subject, self.cause, self._ramp = cue.at, cue.source, self.context.scene.ramps.first_of(cue.ramp)

    def prepare(self) -> float:
        """Every slash is as long."""
        return SLASH_SECONDS

    def begin(self) -> None:
        """Add the arc, unless the striker is unseen or its own art has one."""
        striker, scene = self.participants.get(self.cause), self.context.scene
        figure = (striker and striker.entity.figure) or BLANK
        if (
            self.is_shown
            and self.seconds
            and any(self.direction)
            and (figure.is_breathing or not figure.clip("attack"))
        ):
            drawing = max(round(16 * figure.unit), 8), round(self.direction[0], 1), round(self.direction[1], 1)
            pixel = scene.bodies.pixel_of(striker.entity) if striker and figure is not BLANK else None
            picture = procedural.slash(*drawing, figure.picture.is_smooth, round(self.seconds, 3))
            self.add_prop(self.aim, Figure(picture), ramp=self._ramp, span=self.aim_span, pixel=pixel)
            assert self.prop
            self.context.poses.set(self.prop, *self.aim, *self.box_at(self.subject)[:2])
