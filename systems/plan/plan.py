"""Everything that the renderer needs to know."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Ramp, RampCycle, RampfireError
from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.assets import Picture
from rampfire.systems.assets.picture import Timing
from rampfire.systems.plan import layout
from rampfire.systems.plan.animation import BodyAnimation, ImageAnimation
from rampfire.systems.plan.ground import GroundPlan
from rampfire.systems.plan.numbering import Numbering
from rampfire.systems.plan.table import Changes, Table
from rampfire.systems.plan.transforms import Transforms
from rampfire.systems.ramps.motion import sides_of
from rampfire.systems.shaders.library import Recipe

_STILL = {"rest": -1, "action": -1, "stop": np.inf}
BYTES_PER_IMAGE = 1 << 16
"""An image weighs 1 toward the next sweep, and 1 more for each this many of its bytes."""


class ListPlan(NamedTuple):
    """A host's list, in order. Each place is a body's row, or else -1 and a plain sprite."""

    bodies: NDArray[np.intp]
    owners: NDArray[np.intp]
    """The body whose fog and light a plain sprite takes, or -1."""
    sprites: NDArray[Any]


class DrawPlan:
    """Bodies, the items that each one draws, and the ground under them, at one moment."""

    def __init__(self) -> None:
        self.now = 0.0
        self.updates = 0
        self.bodies = Table(layout.BODY, light=1, presence=1, lit=1, sight=1, opacity=1, span=1, **_STILL)
        self.effects, self.items, self.blends = Table(layout.EFFECT), Table(layout.ITEM), Table(layout.BLEND)
        self.filters, self.lights, self.motions = Table(layout.FILTER), Table(layout.LIGHT), Table(layout.MOTION)
        self.tiles, self.covers = Table(layout.TILE), Table(layout.COVER)
        self.ground: GroundPlan | None = None
        self.shake = (0.0, 0.0)
        """How far the whole picture is moved, in world pixels."""
        self.flash = (0.0, 0.0, 0.0, 0.0)
        """A premultiplied color over the whole picture."""

        self.images = Numbering[Picture]([(self.items, "image"), (self.tiles, "image")], _weight_of)
        ramp_columns = [(self.items, "ramp"), (self.items, "recolor"), (self.tiles, "ramp"), (self.covers, "ramp")]
        self.ramps = Numbering[ResolvedRamp](ramp_columns)
        self.recipes = Numbering[Recipe]([(self.filters, "recipe")])
        self.timings = Numbering[Timing]([(self.bodies, "rest"), (self.bodies, "action")])
        self.transforms = Transforms(self.bodies, self.motions, self.effects)
        self._animations = [ImageAnimation(table, self.images) for table in (self.items, self.tiles)]
        self._body_animation = BodyAnimation(self.bodies, self.items, self.timings)
        self._ramp_users = Changes(self.items, "ramp"), Changes(self.bodies, "presence", "sight", "color", "scatter")
        self._drawn_ramps: tuple[object, set[int]] = (None, set())
        self._committed: object = None
        self.must_sweep = False
        """Set when an image or a ramp has lost its name, so that it is freed without waiting for others."""

    def commit(self, now: float) -> None:
        """End a round of writing: set the frames, reclaim what fell out of use, and check the limit on ramps."""
        self.now = now
        for animation in (*self._animations, self._body_animation):
            animation.bring_to(now)
        if self.must_sweep:
            self.images.sweep()
            self.ramps.sweep()
            self.must_sweep = False
        versions = self.items.version, self.bodies.version, self.tiles.version, self.covers.version
        if self._committed != versions:
            for numbering in (self.images, self.ramps, self.recipes, self.timings):
                numbering.sweep_if_grown()
            if 2 * len(self.ramps.entries) > layout.MAX_RAMPS:
                self.ramp_rows(self.drawn_ramps())
            self._committed = versions

    def shown_bodies(self) -> NDArray[np.bool_]:
        """For each row, whether anything of its body can be seen."""
        bodies = self.bodies
        return np.asarray(bodies.live & (bodies["presence"] * bodies["color"][:, 3] > 0) & (bodies["scatter"] < 1))

    def drawn_ramps(self) -> set[int]:
        """The numbers of the ramps that bodies are drawn in. One that is hidden takes none."""
        if self._drawn_ramps[0] != (versions := [it.version for it in self._ramp_users]):
            items = self.items
            is_drawn = items.live & self.shown_bodies()[items["body"].astype(np.intp)]
            numbers = np.concatenate([items["ramp"][is_drawn].astype(np.intp), items["recolor"][is_drawn]])
            self._drawn_ramps = versions, set(np.flatnonzero(np.bincount(numbers + 1)[1:]).tolist())
        return self._drawn_ramps[1]

    def ramp_rows(self, numbers: Iterable[int]) -> list[Ramp | RampCycle]:
        """The rows of the ramp texture that these need. A blend needs its two sides, whatever its amount."""
        rows = list(dict.fromkeys(side for number in numbers for side in sides_of(self.ramps.entries[number])))
        if len(rows) > layout.MAX_RAMPS:
            raise RampfireError(
                f"{len(rows)} ramps are in use at once, but the ramp texture has {layout.MAX_RAMPS} rows; "
                "let some sprites, tiles or effects share a ramp"
            )
        return rows


def _weight_of(pictures: Collection[Picture]) -> float:
    sources = {picture.source for picture in pictures if picture.source}
    nbytes = sum(picture.frames.nbytes for picture in pictures) + sum(source.nbytes for source in sources)
    return len(pictures) + nbytes / BYTES_PER_IMAGE
