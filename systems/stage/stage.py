"""Wires the systems together. It only delegates: features live on its parts."""

import os
from contextlib import suppress
from typing import Any

import arcade
from numpy.typing import ArrayLike

from rampfire.components import Color, Effect, RampfireError
from rampfire.systems.comfort import Comfort
from rampfire.systems.effects import EntityEffectSystem, Step
from rampfire.systems.packs import load_pack
from rampfire.systems.render import RenderSystem
from rampfire.systems.tilemap.reveals import reveal_of
from rampfire.systems.timeline import Timeline
from rampfire.systems.timeline.bursts import Burst, Bursts, Manner
from rampfire.systems.transitions import TransitionSource
from rampfire.systems.transitions.playback import OnDone


class Stage:
    """Shows the current esper world in the current arcade window. All but drawing works with no window."""

    def __init__(self, tile_size: float = 32, seed: int = 0, comfort: Comfort | None = None) -> None:
        self.effects = EntityEffectSystem(tile_size, seed, comfort)
        self.bursts = Bursts(self.effects)
        self.timeline, self.comfort = Timeline(self.effects, self.bursts), self.effects.comfort
        self.clock, self.images, self.ramps = self.effects.clock, self.effects.images, self.effects.ramps
        self.images.resolve_handle = arcade.resources.resolve
        self._renderer: RenderSystem | None = None
        self._is_closed = False
        self._written_at: object = None
        if _has_window():
            self._ready_renderer()

    @property
    def busy(self) -> bool:
        """Is a cue, a burst or a reveal playing? A burst out of sight is not."""
        return self.timeline.busy or self.bursts.busy or self.effects.ground.is_revealing(self.clock.now)

    def update(self, delta_time: float) -> None:
        """Call it in `on_update`. It needs no `esper.process()`."""
        self._check_open()
        # Each step runs even if an earlier one raises, so that one bad entity holds up nothing else.
        try:
            self.effects.notice()
        finally:
            try:
                self.timeline.advance(delta_time)
            finally:
                try:
                    self._write_plan()
                finally:
                    self.bursts.conclude()
        self.effects.raise_failure()

    def settle(self) -> None:
        """Finish every cue, burst, reveal, entrance and exit now, without moving the clock."""
        self.effects.notice()
        self.timeline.settle()
        self.timeline.pose()
        self.effects.settle()
        self.bursts.settle()
        self.bursts.call_back()

    def draw(self) -> None:
        """Call it in `on_draw`. It draws the map and all bodies but adopted ones, under the active camera."""
        self._write_plan_if_stale()
        self._ready_renderer().process()

    def draw_under(self) -> None:
        """The first half of `draw`: the map, its fire and the bodies. Draw your own lists next."""
        self._write_plan_if_stale()
        self._ready_renderer().draw(under=True, over=False)

    def draw_over(self) -> None:
        """The second half of `draw`: gas, missiles, numbers and a screen flash."""
        self._write_plan_if_stale()
        self._ready_renderer().draw(under=False, over=True)

    def draw_list(self, sprites: arcade.SpriteList[Any], *, pixelated: bool = False) -> None:
        """Call it in place of `sprites.draw()`. Adopted sprites show their effects, in the list's order."""
        if not isinstance(sprites, arcade.SpriteList):
            raise RampfireError(f"draw_list takes an arcade.SpriteList, not {type(sprites).__name__}")
        renderer, lists = self._ready_renderer(), self.effects.lists
        if sprites.visible:
            # A sprite that is new since the last update may be a monster in the dark.
            if lists.has_changed(sprites):
                self.effects.notice()
            sprites.initialize()
            lists.read(sprites)
            self._write_plan_if_stale()
            renderer.draw_list(sprites, lists.plan_of(sprites), pixelated=pixelated)

    def explain(self, entity: int) -> list[Step]:
        """How each of an entity's looks is drawn, and why."""
        return self.effects.explain(entity)

    def summon(
        self,
        entity: int,
        seconds: float = 0.8,
        *,
        style: str = "burst",
        direction: tuple[float, float] | None = None,
        shard_px: int | None = None,
        on_done: OnDone = None,
    ) -> Burst:
        """Gather a body out of thin air. It is hidden until its shards have met."""
        return self.bursts.summon(entity, seconds, Manner(style, shard_px, direction), on_done)

    def shatter(
        self,
        entity: int,
        seconds: float = 0.8,
        *,
        style: str = "burst",
        direction: tuple[float, float] | None = None,
        shard_px: int | None = None,
        on_done: OnDone = None,
    ) -> Burst:
        """Break a copy of a body apart. The body itself is hidden until it is summoned or deleted."""
        return self.bursts.shatter(entity, seconds, Manner(style, shard_px, direction), on_done)

    def reveal(
        self,
        mask: ArrayLike,
        origin: tuple[float, float] | None = None,
        seconds: float | None = None,
        *,
        pattern: TransitionSource | None = None,
        glow: Color | None = None,
        replay: bool = False,
    ) -> None:
        """Sweep over the newly explored ground in `mask`, from the tile `origin` (x, y) outward or by a tile wipe.

        `glow` lights the moving front. With `replay`, ground that already shows is hidden and swept too.
        """
        self.effects.reveal(reveal_of(mask, origin, seconds, pattern, glow, replay))

    def tile_at(self, screen_x: float, screen_y: float) -> tuple[int, int]:
        """The tile (x, y) under a mouse position, through the camera of the last draw. It may be off the map."""
        return self.effects.ground.tile_at(*self._ready_renderer().view.world_point(screen_x, screen_y))

    def adopt(self, component: type, attribute: str) -> None:
        """Take bodies from the arcade sprites that a host's component holds in `attribute`."""
        self.effects.adopt(component, attribute)

    def bind(self, component: type, effect: Effect) -> None:
        """Show `effect` on every entity that has a host's own component."""
        self.effects.bind(component, effect)

    def load_pack(self, folder: str | os.PathLike[str]) -> list[str]:
        """Load what `rampfire ramp pack` wrote. Each name returned, such as "cloak/red", is an image and a ramp."""
        return load_pack(folder, self.images, self.ramps)

    def prepare(self, *effects: Effect | type[Effect]) -> None:
        """Load what these effects need now, so that their first use neither stalls nor fails in mid-play."""
        sources = self.effects.prepare(effects)
        if self._renderer:
            self._renderer.prepare(sources)

    def close(self) -> None:
        """Free the GL objects and stop watching the world."""
        if self._renderer:
            self._renderer.close()
        self.effects.close()
        self._renderer, self._is_closed = None, True

    def _write_plan_if_stale(self) -> None:
        """A seek, a burst or a host's sprite may have changed things since the last update."""
        if self._written_at != self._moment():
            self._write_plan()

    def _write_plan(self) -> None:
        self.timeline.pose()
        self.bursts.advance()
        self.effects.write_plan()
        self._written_at = self._moment()

    def _moment(self) -> object:
        plan, playing = self.effects.plan, (self.bursts.version, self.timeline.version)
        return self.clock.now, plan.updates, plan.bodies.version, plan.items.version, playing

    def _check_open(self) -> None:
        if self._is_closed:
            raise RampfireError("this stage is closed")

    def _ready_renderer(self) -> RenderSystem:
        self._check_open()
        if self._renderer is None:
            self._renderer = RenderSystem(self.effects.plan)
            for source in self.effects.known_shaders():
                # One that is broken will say so when it is used.
                with suppress(RampfireError):
                    self._renderer.prepare([source])
        return self._renderer


def _has_window() -> bool:
    try:
        return not arcade.get_window().closed
    except RuntimeError:
        return False
