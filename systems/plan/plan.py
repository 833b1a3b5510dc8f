"""Everything that the renderer needs to know."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError
from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.assets import Picture
from rampfire.systems.plan.layout import BODY, FILTER, ITEM, LIGHT, MAX_RAMPS, MOTION, NO_RAMP, TILE
from rampfire.systems.plan.numbering import Numbering
from rampfire.systems.plan.table import Table
from rampfire.systems.shaders.library import Recipe

Window = tuple[slice, slice]
"""Rows and columns of the map."""

IMAGES_BEFORE_SWEEP = RECIPES_BEFORE_SWEEP = 256
IMAGE_BYTES_BEFORE_SWEEP = 16 << 20


class CoverPlan(NamedTuple):
    """Fire or gas, where the camera looks."""

    is_gas: bool
    ramp: int
    window: Window
    density: NDArray[np.uint8]


class ListPlan(NamedTuple):
    """A host's list, in order. Each place is a body's row, or else -1 and a guest."""

    bodies: NDArray[np.intp]
    owners: NDArray[np.intp]
    """The body whose fog and light a guest takes, or -1."""
    guests: NDArray[Any]


class GroundPlan(Protocol):
    """The map, which the renderer asks about only where the camera looks."""

    tile_size: float

    @property
    def shape(self) -> tuple[int, ...]: ...

    def shine(self, window: Window, now: float) -> NDArray[np.uint8] | None:
        """Light the bodies, and return the ground's light and opacity at each tile's center, edges and corners.

        It is the same array for as long as nothing has changed, and `None` if the map is not lit.
        """

    def cover_plans(self, window: Window, now: float) -> list[CoverPlan]: ...

    def tile_rows(self, window: Window) -> NDArray[Any]:
        """For each tile, its row of `DrawPlan.tiles`. It is the same array for as long as nothing has changed."""

    def fog_version(self, now: float) -> object:
        """Equal for as long as `fog_texels` would be."""

    def fog_texels(self, window: Window, now: float) -> NDArray[np.uint8]:
        """For each tile, its light (0 unseen, 127 explored, 254 visible) and the color of its glow."""


class DrawPlan:
    """Bodies, the items that each one draws, and the ground under them, at one moment."""

    def __init__(self) -> None:
        self.now = 0.0
        self.updates = 0
        self.has_animations = False
        self.bodies = Table(BODY, color=1, presence=1, lit=1, light=1, sight=1, span=1)
        self.items = Table(ITEM, own=1, strength=1, opacity=1, ramp=NO_RAMP, recolor=NO_RAMP, looped=1, born=-1)
        self.filters, self.lights, self.motions = Table(FILTER), Table(LIGHT), Table(MOTION)
        self.recipes: Numbering[Recipe] = Numbering([(self.filters, "recipe")])
        self.shake = (0.0, 0.0)
        """How far the whole picture is moved, in world pixels."""
        self.flash = (0.0, 0.0, 0.0, 0.0)
        """A premultiplied color over the whole picture."""
        self.tiles = Table(TILE)
        self.ground: GroundPlan | None = None
        self.images: Numbering[Picture] = Numbering([(self.items, "image"), (self.tiles, "image")])
        self.ramps: Numbering[ResolvedRamp] = Numbering(
            [(self.items, "ramp"), (self.items, "recolor"), (self.tiles, "ramp")]
        )
        self._committed: object = None
        self._images_weighed = 0
        self._image_limits = (IMAGES_BEFORE_SWEEP, IMAGE_BYTES_BEFORE_SWEEP)

    def commit(self, now: float) -> None:
        """End a round of writing: reclaim what fell out of use, and check the limit on ramps."""
        if self.has_animations:
            for table in (self.items, self.tiles):
                is_due = (table["frame_until"] <= now) | (now < self.now)
                self.play(table, np.flatnonzero(table.live & table["plays"] & is_due), now)
        self.now = now
        if self._committed != (versions := (self.items.version, self.tiles.version, self.filters.version)):
            self._reclaim()
            self._committed = versions

    def play(self, table: Table, rows: NDArray[np.intp], now: float) -> None:
        """Set the frames of these rows for `now`, a whole animation at a time."""
        images = table["image"][rows].astype(np.intp)
        for image in np.unique(images).tolist():
            if timing := self.images.entries[image].timing:
                chosen = rows[images == image]
                frames, seconds_left = timing.frames_at(now - table["start"][chosen])
                # A little early, so that rounding can never hold a frame too long.
                table["frame_until"][chosen] = now + seconds_left - 1e-5
                if (frames != table["frame"][chosen]).any():
                    table.write(chosen, frame=frames)

    def _reclaim(self) -> None:
        if len(self.images.entries) != self._images_weighed:
            self._forget_old_images()
        if len(self.recipes.entries) > RECIPES_BEFORE_SWEEP + 2 * len(self.filters):
            self.recipes.sweep()
        if len(self.ramps.entries) > MAX_RAMPS:
            self.ramps.sweep()
            if len(self.ramps.entries) > MAX_RAMPS:
                raise RampfireError(
                    f"{len(self.ramps.entries)} ramps are in use at once, but the ramp texture has {MAX_RAMPS} rows; "
                    "let some sprites, tiles or effects share a ramp"
                )

    def _forget_old_images(self) -> None:
        """Sweep each time the images have doubled: memory stays bounded, and an animation's frames stay loaded."""
        most_images, most_bytes = self._image_limits
        if len(self.images.entries) > most_images or self._image_bytes() > most_bytes:
            self.images.sweep()
            self._image_limits = (
                IMAGES_BEFORE_SWEEP + 2 * len(self.images.entries),
                IMAGE_BYTES_BEFORE_SWEEP + 2 * self._image_bytes(),
            )
        self._images_weighed = len(self.images.entries)

    def _image_bytes(self) -> int:
        pictures = self.images.entries
        sources = {picture.source for picture in pictures if picture.source}
        return sum(picture.frames.nbytes for picture in pictures) + sum(source.nbytes for source in sources)
