"""Leaves marks on the map."""

import math
import os
from collections import Counter
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from rampfire.components import RampfireError, unknown_name
from rampfire.components.clips import ImageSource
from rampfire.components.cue import Spot, checked_tiles
from rampfire.components.ramp import RampSource, ResolvedRamp
from rampfire.systems.assets import Images, Picture
from rampfire.systems.assets.marks import MARKS, SEEDS, draw_mark, remains_of
from rampfire.systems.assets.picture import Pixels
from rampfire.systems.ramps import Ramps
from rampfire.systems.ramps.motion import colored
from rampfire.systems.scene.archives import Arrays, packed, unpacked
from rampfire.systems.scene.bodies import Bodies, mix_seeds
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.tilemap import Ground
from rampfire.systems.tilemap.rects import cut_out
from rampfire.systems.tilemap.stain_layer import are_sound

VERSION = 1
REMAINS = "remains"
_SHAPE_OF_RAMP = {"smoke": "scorch", "fire": "scorch", "hellfire": "scorch", "ice": "frost", "frostfire": "frost"}


class Mark(NamedTuple):
    """A stain that is ready to be laid."""

    shape: str | Picture
    ramp: ResolvedRamp | None
    radius: float


class Stains:
    """The marks on the map that a stage shows, as `stage.stains`. With no map there is no ground to mark."""

    def __init__(self, ground: Ground, bodies: Bodies, images: Images, ramps: Ramps, seed: int) -> None:
        self._ground, self._bodies, self._images, self._ramps, self._seed = ground, bodies, images, ramps, seed
        self._counts, self._levels_shown = Counter[tuple[int, int]](), 0
        """How many have been laid on each tile of this map, so that no two are alike."""
        self._to_restore: Arrays | None = None

    def clear(self, tiles: ArrayLike | None = None) -> None:
        """Take the stains off these tiles, a list of (x, y) or a mask, as they are seen; or off all at once."""
        ground, mask = self._ground, None
        if tiles is not None:
            (x, y), mask = (
                np.array(checked_tiles("the tiles to clear", tiles), int).reshape(-1, 2).T,
                np.zeros(ground.shape, bool),
            )
            is_inside = (x >= 0) & (x < mask.shape[1]) & (y >= 0) & (y < len(mask))
            ground.grid.view(mask)[y[is_inside], x[is_inside]] = True
        ground.layers.stains.clear(mask, ground.fog)

    def save(self) -> bytes:
        """All the stains that have been laid on the map, to store with a saved game. It holds no code."""
        if self._ground.level is None:
            raise RampfireError("there are no stains to save until an update has found a TileMap in the world")
        return packed({"map shape": np.array(self._ground.shape), **self._ground.layers.stains.to_arrays()}, VERSION)

    def restore(self, saved: bytes) -> None:
        """Replace all stains with those that `save` gave, at the next update. The map must have the same shape."""
        with unpacked(saved, VERSION, "stains that stage.stains.save() gave") as arrays:
            if arrays["map shape"].shape != (2,) or not are_sound(arrays, arrays["map shape"]):
                raise ValueError("their pictures are damaged")
        self._to_restore = arrays

    def sync(self) -> None:
        """Do any `restore` that is waiting, now that the map is up to date."""
        ground, arrays, self._to_restore = self._ground, self._to_restore, None
        if arrays is None:
            return
        if ground.fog is None:
            raise RampfireError("stage.stains.restore needs a TileMap in the world")
        if (shape := tuple(arrays["map shape"].tolist())) != ground.shape:
            raise RampfireError(
                f"those stains were saved from a map of shape {shape}, but this one's is {ground.shape}"
            )
        ground.layers.stains.from_arrays(arrays, ground.fog)
        ground.layers.restack()

    def mark_of(self, shape: ImageSource | None, ramp: RampSource | None, radius: float) -> Mark:
        """What the fields of a `Stain` stand for."""
        shape = _SHAPE_OF_RAMP.get(str(ramp), "splat") if shape is None else shape
        if isinstance(shape, str) and (shape in MARKS or shape == REMAINS):
            return Mark(shape, self._ramps.first_of(ramp, MARKS.get(shape)), radius)
        # A word that is nearly a mark's name is taken for a slip, unless it may be an image's name or a path.
        is_word = isinstance(shape, str) and not (Path(shape).suffix or os.path.isdir(shape))  # noqa: PTH112
        if is_word and shape not in self._images.names() and get_close_matches(str(shape), MARKS):
            raise unknown_name("stain", str(shape), [*MARKS, REMAINS])
        return Mark(self._images.get(shape), self._ramps.first_of(ramp, self._images.own_ramp(shape)), radius)

    def add(self, mark: Mark, spot: Spot, tile: tuple[int, int], entity: RenderEntity | None) -> None:
        """Lay a mark on a spot, in tiles that count upward. `entity` is whose remains it may be."""
        ground, layer = self._ground, self._ground.layers.stains
        if ground.fog is None:
            return
        if self._levels_shown != ground.levels_shown:
            self._counts, self._levels_shown = Counter(), ground.levels_shown
        if not layer:
            layer.density = ground.layers.mark_density
            ground.layers.restack()
        self._counts[tile] += 1
        seed = mix_seeds(self._seed, f"{tile} {self._counts[tile]}")
        pixels = self._pixels_of(mark, seed % SEEDS, entity)
        # Or the light that dark ground is given would make blood pink.
        pixels = (pixels * [*[ground.exposure_at(*tile) ** -0.7] * 3, 1] + 0.5).astype(np.uint8)
        # A splat lands somewhere about its place, and remains lie where the feet were.
        scattered = (seed >> 8) % 7 / 16 - 0.19, (seed >> 12) % 7 / 16 - 0.25
        nudge = scattered if mark.shape == "splat" else (0, -0.2 * (mark.shape == REMAINS))
        left, bottom = (
            round((spot[it] + 0.5 + nudge[it]) * layer.density[it] - pixels.shape[1 - it] / 2) for it in (0, 1)
        )
        (across, up), visible = layer.density, ground.fog.visible
        rows = slice(bottom // up, (bottom + len(pixels) - 1) // up + 1)
        rect = rows, slice(left // across, (left + pixels.shape[1] - 1) // across + 1)
        takes = ground.takes_stains(rect)
        takes &= ground.spread((rect[1].start, rows.start), takes.shape, tile)[1]
        # What is spilt out of sight does not run into view.
        if not cut_out(visible, (slice(tile[1], tile[1] + 1), slice(tile[0], tile[0] + 1)), 0, False).any():
            takes &= ~cut_out(visible, rect, 0, False)
        on_tiles = takes.repeat(up, axis=0).repeat(across, axis=1)[bottom % up :, left % across :]
        pixels = pixels[::-1] * on_tiles[: len(pixels), : pixels.shape[1], np.newaxis]
        layer.paint(pixels, left, bottom, ground.fog)

    def _pixels_of(self, mark: Mark, seed: int, entity: RenderEntity | None) -> Pixels:
        (across, up), (width, height) = self._ground.layers.stains.density, self._ground.tile_size
        if isinstance(mark.shape, Picture):
            picture = mark.shape
            share = 2 * mark.radius / max(picture.width, picture.height)
            size = max(round(picture.width * share * across), 1), max(round(picture.height * share * up), 1)
            pixels = np.asarray(
                Image.fromarray(picture.frames[seed % len(picture.frames)]).resize(size, Image.Resampling.NEAREST)
            )
        elif mark.shape != REMAINS:
            pixels = draw_mark(mark.shape, round(mark.radius * math.sqrt(across * up), 1), seed)
        elif entity and entity.figure:
            (pixel_x, pixel_y), picture = self._bodies.pixel_of(entity), entity.figure.picture
            own = colored(
                picture.figure_box.cut(picture.frames[picture.timing.frames[0] if picture.timing else 0]),
                entity.ramp,
                0,
            )
            pixels = remains_of(own, (pixel_x * across / width, pixel_y * up / height), seed)
        else:
            pixels = np.zeros((1, 1, 4), np.uint8)
        return colored(pixels, mark.ramp, 0)
