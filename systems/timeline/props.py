"""The base of cues that bring a body of their own: a *prop*, which no world ever holds."""

import math
from collections.abc import Sequence
from typing import Any

from rampfire.components import Effect, cues, looks
from rampfire.components.cues import Spot
from rampfire.components.looks.builder import ART_TILE_PX
from rampfire.components.ramp import RampSource
from rampfire.systems.figures.figure import Figure
from rampfire.systems.plan import Group
from rampfire.systems.scene import RenderEntity, mix_seeds
from rampfire.systems.timeline.player import CuePlayer, CueType

COLLAPSE_SECONDS = 0.15


class Prop(Effect):
    """The effect that a prop's looks belong to, which gives them their entrance and their exit."""

    entrance_seconds = 0
    exit_seconds = COLLAPSE_SECONDS


class PropPlayer(CuePlayer[CueType]):
    """Plays a cue by adding a prop, which it takes away at its end."""

    is_prop = True
    prop: RenderEntity | None = None

    def read_cue(self, cue: Any) -> None:
        """Its subject is the cue's place."""
        self.subject = cue.at

    def finish(self) -> None:
        """Take the prop away."""
        if self.prop:
            self.context.scene.world.remove(self.prop)
            self.context.poses.clear(self.prop)

    def add_prop(
        self, spot: Spot, figure: Figure, *worn: looks.Look, seconds: float = math.inf, ramp: RampSource | None = None,
        span: tuple[float, float] = (1, 1), pixel: tuple[float, float] | None = None, shows_sprite: bool = True,
        angle: float = 0, tint: Sequence[float] = (1, 1, 1, 1), layer: float = 0, fogged: bool = True,
        flips: tuple[bool, bool] = (False, False), group: Group = Group.PROPS,
    ) -> None:  # fmt: skip
        """Show a figure and these looks, which last `seconds`. With no `pixel`, it is built-in art, and is refined."""
        scene, now = self.context.scene, self.context.clock.now
        if pixel is None:
            figure, side = self.refined(figure)
            pixel = side, side
        self.prop = prop = scene.world.add()
        prop.figure, prop.span, prop.shows_sprite = figure, span, shows_sprite
        x, y = scene.bodies.to_pixels(*spot)
        scene.bodies.put(
            prop, x, y, scale=pixel, angle=angle, tint=tint, layer=layer, fogged=fogged, flips=flips, group=group
        )
        if ramp is not None:
            prop.ramp = scene.ramps.resolve(ramp)
        if figure.picture.timing:
            prop.playing_since = now
            scene.animator.write(prop)
        if worn:
            prop.seed = mix_seeds(scene.seed, prop.id)
            scene.world.wear(prop, Prop, worn, seconds)
        prop.recipe = figure, prop.ramp, shows_sprite, now, seconds, *map(id, worn)

    @property
    def density(self) -> int:
        """How many pixels of the map's art go across a tile. What a prop draws to size has as many."""
        return max(self.context.scene.ground.layers.mark_density)

    def refined(self, figure: Figure) -> tuple[Figure, float]:
        """Built-in art as fine as the map's, as far as doubling can make it, and one of its pixels in the world's."""
        fineness, density = 1, self.density
        while 2 * fineness * ART_TILE_PX <= density:
            figure, fineness = figure.doubled, 2 * fineness
        return figure, self.context.scene.art_pixel / fineness

    def box_at(self, place: cues.Place | None) -> tuple[float, float, float]:
        """The x and y from a place to the middle of the figure there, and half of its height; all in tiles."""
        participant = self.participants.get(place)
        return self.context.scene.bodies.box_of(participant.entity) if participant else (0, 0, 0.5)

    def may_flash(self, tiles: float, intensity: float) -> bool:
        """May a sudden light show in full? If not, it is dimmed."""
        return self.context.flashes.allows(self.context.real_seconds, tiles, intensity)
