"""All that the steps of a frame share."""

import math
from collections.abc import Iterable

from rampfire.components import Effect, RampfireError, checks
from rampfire.components.looks.builder import ART_TILE_PX
from rampfire.systems.assets import Images, Picture
from rampfire.systems.comfort import Comfort
from rampfire.systems.figures import Figures
from rampfire.systems.plan import DrawPlan
from rampfire.systems.ramps import Ramps
from rampfire.systems.scene.animator import Animator
from rampfire.systems.scene.bodies import Bodies
from rampfire.systems.scene.clock import Clock
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.host_lists import HostLists
from rampfire.systems.scene.host_sprites import HostSprites
from rampfire.systems.scene.map_memory import MapMemory
from rampfire.systems.scene.marks import Marks
from rampfire.systems.scene.overrides import Overrides
from rampfire.systems.scene.preload import Preloader
from rampfire.systems.scene.render_world import RenderWorld
from rampfire.systems.scene.scenery import Scenery
from rampfire.systems.scene.stains import Stains
from rampfire.systems.scene.sync import WorldSync
from rampfire.systems.scene.trails import Trails
from rampfire.systems.shaders.library import Shaders
from rampfire.systems.shaders.source import ShaderSource
from rampfire.systems.tilemap import Ground
from rampfire.systems.tilemap.grid import Grid, TileSize
from rampfire.systems.tilemap.reveals import Reveal
from rampfire.systems.tilemap.sight import BodyFog

NEEDS_A_BODY = "needs a Position and a Sprite, or an adopted sprite"


class Scene:
    """What there is to show of the esper world that is current when it is made, with its clock, assets and plan."""

    def __init__(
        self, tile_size: TileSize = 32, seed: int = 0, comfort: Comfort | None = None, *, y_down: bool = False
    ) -> None:
        self.grid, self.seed = Grid(tile_size, y_down), checks.whole("seed", seed)
        self.tile_size = self.grid.tile_size
        self.art_pixel = math.sqrt(math.prod(self.tile_size)) / ART_TILE_PX
        """The world pixels to one of our own art's, 16 of which make a tile."""
        self.clock, self.comfort, self.plan = Clock(), comfort or Comfort(), DrawPlan()
        self.images, self.ramps, self.shaders = Images(), Ramps(), Shaders()
        plan, clock, images, ramps = self.plan, self.clock, self.images, self.ramps
        self.ground = Ground(plan, images, ramps, self.grid, self.seed, self.comfort)
        self.world, self.bodies = RenderWorld(plan, clock), Bodies(plan.bodies, self.grid)
        self.scenery = Scenery(self.world, self.bodies, self.ground, plan.bodies)
        self.memory = MapMemory(self.ground, self.scenery, plan.bodies)
        self.stains, self.trails = (
            Stains(self.ground, self.bodies, images, ramps, self.seed),
            Trails(plan, self.world, self.bodies),
        )
        self._marks, self._synced_at = Marks(plan, self.ground), 0.0
        plan.tile_size, plan.art_pixel = self.tile_size, self.art_pixel
        self._body_fog = BodyFog(plan.bodies, self.tile_size)
        self.figures, self.animator = figures, animator = Figures(images, ramps), Animator(plan)
        self.host_sprites = HostSprites(self.world, self.bodies, images, figures, animator)
        self.host_lists = HostLists(plan, self.bodies, self.host_sprites)
        self._sync = WorldSync(
            self.world, self.bodies, self.host_sprites, plan, clock, figures, animator, self.scenery, self.seed
        )
        self.overrides = Overrides(self.world, self._sync, self.host_lists, plan.bodies, clock)
        self._prepared: set[Picture] = set()
        """They stay decoded while they are held here."""
        self.written_at: object = None
        """What the plan was last resolved for."""
        self._redefinitions = 0
        self.restarts = 0
        """How often its world has been found cleared."""

    @property
    def is_current(self) -> bool:
        """Is its world esper's current one?"""
        return self._sync.watch.is_current

    def sync(self) -> None:
        """Read what has changed in the world, and date it now. Another world's turn changes nothing."""
        self.plan.updates, self._synced_at = self.plan.updates + 1, self.clock.now
        if not self.is_current:
            return
        self.check_world()
        is_redefined = self._redefinitions != (count := self.images.redefinitions + self.ramps.redefinitions)
        if is_redefined:
            self._redefinitions, self.ground.layers.is_stale = count, True
            self._prepared = {it for it in self._prepared if self.images.is_still_named(it)}
            for entity in self.world.entities.values():
                entity.source, entity.assets = entity.source[:1], {}
            self._sync.read_all_again()
        try:
            self._sync.run(is_still=self.comfort.reduced_motion)
            self.host_lists.sync()
        finally:
            self.ground.sync(self._sync.maps, self._sync.covers, self.clock.now)
            self.stains.sync()
            self.memory.sync()
            self._marks.sync(*self._sync.marks)
        self.plan.must_sweep |= is_redefined

    def resolve(self) -> None:
        """The last step of an update: pose every body, put the fog on it, and set the frames of animations."""
        now, plan = self.clock.now, self.plan
        plan.transforms.sway(now)
        plan.transforms.pose()
        self.trails.resolve(self._synced_at, now)
        self.scenery.resolve()
        plan.is_still = self.comfort.reduced_motion
        self._body_fog.apply(self.ground.fog, self.ground.remembered, now)
        plan.commit(now)
        self.written_at = now, plan.updates, plan.bodies.version

    def settle(self) -> None:
        """Finish every entrance, exit and reveal."""
        self.world.settle()
        self.ground.settle(self.clock.now)

    def check_world(self) -> int:
        """Raise unless its world is current. Returns how often that has been cleared, and forgets what was in it."""
        if self._sync.check_world():
            self.restarts, self.ground.reveals = self.restarts + 1, []
        return self.restarts

    @property
    def has_map(self) -> bool:
        """Is the map that it shows still in the world?"""
        return self.ground.level is not None and self._sync.holds(self.ground.level)

    def find(self, entity_id: int) -> RenderEntity | None:
        """An entity with a body, as it was last shown. Only one that has never been is read now."""
        entity = self.world.entities.get(entity_id) or self._sync.read_one(entity_id)
        return entity if entity and entity.figure else None

    def read(self, entity_id: int) -> RenderEntity:
        """An entity with a body, as it is right now. One deleted since the last update still has its last look."""
        self.check_world()
        if not ((entity := self._sync.read_one(entity_id)) and entity.figure):
            raise RampfireError(f"entity {entity_id} has no body: it {NEEDS_A_BODY}")
        return entity

    def adopt(self, kind: type, attribute: str) -> None:
        """Take bodies from the arcade sprites that a host's components hold in `attribute`."""
        self._sync.stale.update(self._sync.host.adopt(kind, attribute))

    def bind(self, kind: type, effect: Effect) -> None:
        """Show `effect` on every entity that has a host's component."""
        self._sync.stale.update(self._sync.host.bind(kind, effect))

    def current_grid(self) -> Grid:
        """The grid, counting as the world's map needs, though that may be newer than the last update."""
        if self.is_current:
            # If the world has just been cleared, that must drop what came before and not what is coming.
            self.check_world()
            self._sync.follow_newest_map()
        return self.grid

    def reveal(self, reveal: Reveal) -> None:
        """Start a reveal in the next update."""
        self.ground.reveals.append(reveal._replace(seconds=self.comfort.seconds(reveal.seconds)))

    def preload(self, effects: Iterable[Effect | type[Effect]], *, keep: bool = True) -> list[ShaderSource]:
        """Load what these effects name, and return their shaders. A class stands for its defaults."""
        preloader = Preloader(self.shaders, self.images, self.ramps)
        for effect in effects:
            preloader.load(effect() if isinstance(effect, type) else effect)
        self._prepared.update(preloader.pictures if keep else ())
        return preloader.sources

    def close(self) -> None:
        """Stop watching the world."""
        self._sync.watch.close()
