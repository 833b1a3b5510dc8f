"""Wires the systems together. It only delegates: features live on its parts."""

import math
import os
from contextlib import suppress
from typing import Any

import arcade
from numpy.typing import ArrayLike

from rampfire.components import BurstStyle, Color, Effect, RampfireError, checks
from rampfire.systems.comfort import Comfort
from rampfire.systems.effects import EntityEffectSystem, Step
from rampfire.systems.frame import write_plan
from rampfire.systems.packs import load_pack
from rampfire.systems.render import RenderSystem
from rampfire.systems.render.post import PostPass
from rampfire.systems.scene import NEEDS_A_BODY, Scene
from rampfire.systems.scene.preload import ShaderLoader
from rampfire.systems.scene.watch import family
from rampfire.systems.tilemap.grid import TileSize
from rampfire.systems.tilemap.reveals import reveal_of
from rampfire.systems.timeline import Burst, BurstOptions, Timeline
from rampfire.systems.transitions import TransitionSource
from rampfire.systems.transitions.playback import OnDone


class Stage:
    """Shows an esper world in an arcade window. Call its `update` and its `draw` every frame.

    It belongs to the world and the window that are current when it is made. All but drawing works with no window.

    Args:
        tile_size: A tile's width and height in world pixels, or one number for both.
        seed: Seeds everything random in the picture, such as flames and scattered pebbles.
        comfort: The player's comfort settings, which it keeps as `stage.comfort`.
        y_down: Whether row 0 is on top, for arrays, positions, cues and `tile_at` alike.
        budget: How much `clutter` a body shows in full. With `math.inf`, no effect ever steps back.

    Attributes:
        timeline: The `Timeline`, which plays cues.
        effects: The `EntityEffectSystem`, which decides how effects are drawn.
        clock: The `Clock`, which can pause, change speed and seek.
        images: The `Images` that sprites find by name.
        ramps: The `Ramps` that sprites and effects find by name.
        memory: The `MapMemory`, which holds what the player last saw.
        stains: The `Stains` on the map.
    """

    def __init__(
        self,
        tile_size: TileSize = 32,
        seed: int = 0,
        comfort: Comfort | None = None,
        *,
        y_down: bool = False,
        budget: float = 1,
    ) -> None:
        self.scene = scene = Scene(tile_size, seed, comfort, y_down=y_down)
        self.timeline = Timeline(scene)
        self.effects = EntityEffectSystem(scene=scene, timeline=self.timeline)
        self.effects.budget = budget
        self.clock, self.comfort, self.images, self.ramps = scene.clock, scene.comfort, scene.images, scene.ramps
        self.bursts, self.memory, self.stains = self.timeline.bursts, scene.memory, scene.stains
        self.post_passes: list[PostPass] = []
        """What is drawn over the whole picture, in order, such as a `Bloom`."""
        self.images.resolve_handle = arcade.resources.resolve
        self._renderer: RenderSystem | None = None
        self._is_closed = False
        if _has_window():
            # Until there is a map, row 0 is at the top of the window.
            scene.grid.rows = int(arcade.get_window().height // scene.tile_size[1])
            self._ready_renderer()

    @property
    def busy(self) -> bool:
        """Is a cue, a burst or a reveal playing? A burst out of sight is not."""
        return self.timeline.busy or self.bursts.busy or self.scene.ground.is_revealing(self.clock.now)

    def update(self, delta_time: float) -> None:
        """Notice every change in the world, and let `delta_time` seconds pass. Call it in `on_update`.

        It needs no `esper.process()`. While another world is current, it only lets time pass.
        """
        self._check_open()
        self.effects.process(delta_time)

    def settle(self) -> None:
        """Finish every cue, burst, reveal, entrance and exit now, without moving the clock."""
        self.scene.sync()
        self.timeline.settle()
        # The cues' calls may have changed the world.
        self.scene.sync()
        self.scene.settle()
        self.bursts.settle()
        self.effects.process(0)

    def draw(self) -> None:
        """Draw the map and all bodies but adopted ones, under the active camera. Call it in `on_draw`."""
        self._up_to_date().draw()

    def draw_under(self) -> None:
        """Draw the first half of `draw`: the map, its fire and the bodies. Draw your own lists next."""
        self._up_to_date().draw(over=False)

    def draw_over(self) -> None:
        """Draw the second half of `draw`: gas, missiles, numbers and a screen flash."""
        self._up_to_date().draw(under=False)

    def draw_list(self, sprites: arcade.SpriteList[Any], *, pixelated: bool = False) -> None:
        """Draw a list in place of `sprites.draw()`. Adopted sprites show their effects, in the list's order."""
        if not isinstance(sprites, arcade.SpriteList):
            raise RampfireError(f"draw_list takes an arcade.SpriteList, not {type(sprites).__name__}")
        self._check_open()
        lists = self.scene.host_lists
        if sprites.visible:
            # A sprite that is new since the last update may be a monster in the dark.
            if lists.has_changed(sprites):
                self.scene.sync()
            sprites.initialize()
            lists.read(sprites)
            self._up_to_date().draw_list(sprites, lists.plan_of(sprites), pixelated=pixelated)

    def explain(self, entity: int) -> list[Step]:
        """Tell how each of an entity's looks is drawn, and why, as of the last update."""
        return self.effects.explain(entity)

    def summon(
        self, entity: int, seconds: float = 0.8, *, style: str | BurstStyle = "burst",
        direction: tuple[float, float] | None = None, shard_px: int | None = None, on_done: OnDone = None,
    ) -> Burst:  # fmt: skip
        """Gather a body out of thin air, as a shatter played backward. It takes the same arguments as `shatter`."""
        return self.bursts.summon(
            self.scene.read(entity), seconds, self._burst_options(style, shard_px, direction), on_done
        )

    def shatter(
        self, entity: int, seconds: float = 0.8, *, style: str | BurstStyle = "burst",
        direction: tuple[float, float] | None = None, shard_px: int | None = None, on_done: OnDone = None,
    ) -> Burst:  # fmt: skip
        """Break a copy of a body into shards now. The body itself is hidden until it is summoned or deleted.

        Args:
            seconds: How long it takes.
            style: "burst", "blow", "crumble", "ash", "ice", "fade" or a `BurstStyle`.
            direction: The way (x, y) that the shards are pushed.
            shard_px: The side of a shard, in the sprite's own pixels. By default 2, but 1 for ash and 3 for ice,
                for each whole 24 pixels of a large figure.
            on_done: Called once, at the end of an `update` or a `settle`, even if the burst was cut short.
        """
        return self.bursts.shatter(
            self.scene.read(entity), seconds, self._burst_options(style, shard_px, direction), on_done
        )

    def reveal(
        self, mask: ArrayLike, origin: tuple[float, float] | None = None, seconds: float | None = None, *,
        pattern: TransitionSource | None = None, glow: Color | None = None, replay: bool = False,
    ) -> None:  # fmt: skip
        """Uncover newly explored ground with a sweep, in place of showing it all at once.

        Args:
            mask: A bool for each tile to sweep over, indexed [y, x].
            origin: The tile (x, y) that it spreads from.
            seconds: How long it takes. By default 1.5, or as long as a `Transition` given as its pattern.
            pattern: A tile wipe, whose order it follows.
            glow: A color that lights the moving front.
            replay: Whether ground that already shows is hidden and swept too.
        """
        self.scene.reveal(reveal_of(mask, origin, seconds, pattern, glow, replay, self.scene.current_grid()))

    def tile_at(self, screen_x: float, screen_y: float) -> tuple[int, int]:
        """The tile (x, y) under a mouse position, through the view that is drawn there. It may be off the map."""
        x, y = self._ready_renderer().world_point(screen_x, screen_y)
        (width, height), grid = self.scene.tile_size, self.scene.grid
        return math.floor(x / width), grid.flip(math.floor(y / height))

    def shown_at(self, entity: int) -> tuple[float, float]:
        """Where an entity is drawn right now, in tiles as a `Position` counts them. A hop does not count."""
        self.scene.check_world()
        if (shown := self.scene.find(entity)) is None:
            raise RampfireError(f"entity {entity} has no body: it {NEEDS_A_BODY}")
        return self.scene.grid.flip_spot(self.timeline.spot_of(shown))

    def center_of(self, x: float, y: float) -> tuple[float, float]:
        """The middle of a tile in world pixels, for a camera to look at."""
        return self.scene.bodies.to_pixels(x, self.scene.current_grid().flip(y))

    def adopt(self, component: type, attribute: str) -> None:
        """Let effects show on your own arcade sprites, which your `component` holds in this `attribute`."""
        self.scene.adopt(component, attribute)

    def bind(self, component: type, effect: Effect) -> None:
        """Show `effect` on every entity that has your own `component`."""
        self.scene.bind(component, effect)

    def load_pack(self, folder: str | os.PathLike[str]) -> list[str]:
        """Load what `rampfire ramp pack` wrote. Each name returned, such as "cloak/red", is an image and a ramp."""
        return load_pack(folder, self.images, self.ramps)

    def prepare(self, *effects: Effect | type[Effect]) -> None:
        """Load what these effects need now, so that their first use neither stalls nor fails in mid-play."""
        sources = self.scene.preload(effects)
        if self._renderer:
            self._renderer.prepare(sources)

    def close(self) -> None:
        """Free the GL objects and stop watching the world."""
        if self._renderer:
            self._renderer.close()
        self.effects.close()
        self._renderer, self._is_closed = None, True

    def _up_to_date(self) -> RenderSystem:
        """The renderer, with a plan that shows any seek, burst or host's sprite that has come since the last update."""
        renderer, plan = self._ready_renderer(), self.scene.plan
        renderer.post_passes = self.post_passes
        is_stale = self.scene.written_at != (self.clock.now, plan.updates, plan.bodies.version)
        if is_stale or self.timeline.is_moved or self.scene.world.changed:
            write_plan(self.scene, self.timeline, self.effects)
        return renderer

    def _burst_options(
        self, style: str | BurstStyle, shard_px: int | None, direction: tuple[float, float] | None
    ) -> BurstOptions:
        if direction is not None and self.scene.grid.is_down:
            x, y = checks.pair("a burst's direction", direction)
            direction = x, -y
        return BurstOptions(style, shard_px, direction)

    def _check_open(self) -> None:
        if self._is_closed:
            raise RampfireError("this stage is closed")

    def _ready_renderer(self) -> RenderSystem:
        self._check_open()
        if self._renderer is None:
            self._renderer = RenderSystem(self.scene.plan, comfort=self.comfort)
            # The shaders of every effect that is defined so far. One that is broken will say so when it is used.
            for kind in family(Effect):
                with suppress(Exception):
                    ShaderLoader(self.scene.shaders).load(kind())
            for source in self.scene.shaders.sources.values():
                with suppress(RampfireError):
                    self._renderer.prepare([source])
        return self._renderer


def _has_window() -> bool:
    try:
        return not arcade.get_window().closed
    except RuntimeError:
        return False
