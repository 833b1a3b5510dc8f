"""A palette as arrays by tile number, and as rows of the plan."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Autotile, Scatter, Tile
from rampfire.components.clips import FrameChoice, ImageSource
from rampfire.components.color import to_rgba, to_unit
from rampfire.components.ramp import RampSource, ResolvedRamp
from rampfire.systems.assets import Images, Picture
from rampfire.systems.assets.autotiles import pieces_of
from rampfire.systems.assets.picture import luma
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.ground import Terrain
from rampfire.systems.ramps import Ramps
from rampfire.systems.ramps.motion import table_at

NO_ROW = -1
SAMPLED_PX = 16
"""A tile's mean color is that of up to about this many pixels each way."""


class TileRows:
    """The one writer of the plan's tiles: a row for each picture that a map may show, with its ramp and its turn."""

    def __init__(self, plan: DrawPlan, images: Images, ramps: Ramps) -> None:
        self.plan, self.images, self._ramps, self._writer = plan, images, ramps, plan.tiles.claim("palette")

    def load(self, image: ImageSource, frame: FrameChoice, ramp: RampSource | None) -> "Loaded":
        """A picture and its ramp."""
        return Loaded(self.images.get(image, frame), self._ramps.first_of(ramp, self.images.own_ramp(image)))

    def add(self, loaded: "Loaded", turn: int = 0) -> int:
        """A new row. Animated tiles all play from the clock's start, so that they keep in step."""
        plan, (picture, ramp) = self.plan, loaded
        start = 0 if picture.timing else math.nan
        return self._writer.add((start, math.inf, plan.images.number(picture), plan.ramps.number(ramp), turn))

    def remove(self, rows: list[int]) -> None:
        """Give rows back."""
        while rows:
            self.plan.tiles.remove(rows.pop())


class Loaded(NamedTuple):
    """A tile's picture and its ramp."""

    picture: Picture
    ramp: ResolvedRamp | None

    def mean_color(self) -> NDArray[np.float64]:
        """Its red, green and blue where it is drawn, and its mean opacity, from 0 to 1."""
        frame = self.picture.frames[0]
        pixels = frame[:: -(-len(frame) // SAMPLED_PX) | 1, :: -(-frame.shape[1] // SAMPLED_PX) | 1].reshape(-1, 4)
        alpha, colors = pixels[:, 3] / 255, table_at(self.ramp, 0)[luma(pixels)] if self.ramp else pixels
        return np.append(alpha @ colors[:, :3] / 255 / max(alpha.sum(), 1e-6), alpha.mean())


class Autotiled(NamedTuple):
    """A tile number whose cells choose their pieces."""

    number: int
    joins: NDArray[np.bool_]
    """By tile number, whether it is the same terrain. Unknown ground is."""
    is_corner: bool
    rows: NDArray[np.intp]
    """By the mask of its neighbors."""


class Scattered(NamedTuple):
    """One of a tile number's scatters."""

    number: int
    share: float
    rows: NDArray[np.intp]
    size: tuple[float, float]
    """In cells."""
    tint: tuple[float, ...]


class Palette:
    """What each tile number stands for. Every array has one more entry at its end, for -1: unknown, or off the map."""

    def __init__(self, tiles: tuple[Tile | None, ...], rows: TileRows, tile_size: tuple[float, float]) -> None:
        self.tiles, self._tile_rows, self._tile_size = tiles, rows, tile_size
        self.autotiles: list[Autotiled] = []
        self.scatters: list[Scattered] = []
        self.sizes: set[tuple[int, int]] = set()
        """Those of its pictures that are stretched to a cell."""
        # Everything is loaded before a row is added, so that an error leaves none behind.
        looks = [self._looks_of(tile) for tile in tiles]
        strewn = [(number, it, self._frames_of(it)) for number, tile in enumerate(tiles) if tile for it in tile.scatter]  # type: ignore[union-attr,arg-type]
        self._firsts, self._added = [next(filter(None, it[::-1]), None) for it in looks], list[int]()
        self.places = np.zeros((len(tiles) + 1, 4), np.float32)
        """For a tile with an anchor, its left, bottom, width and height in world pixels from its cell's corner."""
        numbered = [self._add(number, tile, it) for number, (tile, it) in enumerate(zip(tiles, looks, strict=True))]
        self.rows = np.array([*(row for it in numbered for row in it), NO_ROW], np.intp)
        # Tile number n owns the stretch from n to n + 1, which its variants share out by weight.
        self.ends: NDArray[np.float64] | None = None
        if len(self.rows) > len(tiles) + 1:
            weights = [(tile and tile.variants) or (1,) for tile in tiles]
            self.ends = np.concatenate([at + np.cumsum(it) / sum(it) for at, it in enumerate(weights)]).round(9)
        for number, scatter, frames in strewn:
            self._add_scatter(number, scatter, frames)  # type: ignore[arg-type]

        self.opaque = np.array([bool(tile and tile.opaque) for tile in (*tiles, None)])
        glows = np.array([to_unit((tile and tile.light) or "black") for tile in (*tiles, None)], np.float32)
        self.glows = glows[:, :3] * glows[:, 3:]
        self.is_drawn = np.array([tile is not None for tile in (*tiles, None)])
        self.is_raised = np.array([bool(tile and tile.raised) for tile in (*tiles, None)])
        self.is_anchored = self.places[:, 2] > 0
        self.stands = self.places[:, 3] > tile_size[1]
        self.terrain = self._terrain() if any(it and (it.edges or it.raised or it.tall_grass) for it in tiles) else None

    @cached_property
    def colors(self) -> NDArray[np.float32]:
        """Each tile's mean color and opacity."""
        return np.array([it.mean_color() if it else np.zeros(4) for it in (*self._firsts, None)], np.float32)

    def release(self) -> None:
        """Give its rows back."""
        self._tile_rows.remove(self._added)

    def _looks_of(self, tile: Tile | None) -> list[Loaded | None]:
        """A tile's pictures: its variants, or an autotile's pieces by mask."""
        if tile is None:
            return [None]
        load = self._tile_rows.load
        if not isinstance(image := tile.image, Autotile):
            return [load(image, it, tile.ramp) for it in range(len(tile.variants)) or [tile.frame]]
        frames = pieces_of(image, self._tile_rows.images).frames
        pieces = {it: load(image.image, it, tile.ramp) for it in set(frames) if it is not None}
        return [None if it is None else pieces[it] for it in frames]

    def _frames_of(self, scatter: Scatter) -> list[Loaded]:
        numbers = list(self._tile_rows.images.frames(scatter.image).pixels)[:64]
        return [self._tile_rows.load(scatter.image, it, scatter.ramp) for it in numbers]

    def _add(self, number: int, tile: Tile | None, looks: list[Loaded | None]) -> list[int]:
        """Add a tile's rows to the plan, and return one for each variant."""
        if tile is None:
            return [NO_ROW]
        turn = tile.turn | tile.flip_x << 2 | tile.flip_y << 3
        added = {it: self._tile_rows.add(it, turn) for it in dict.fromkeys(looks) if it}
        self._added += added.values()
        sizes = [(it.picture.width, it.picture.height)[:: -1 if tile.turn % 2 else 1] for it in added]
        if tile.anchor:
            (width, height), (x, y) = sizes[0], tile.offset
            self.places[number] = x + (tile.anchor == "feet") * ((self._tile_size[0] - width) // 2), y, width, height
        else:
            self.sizes.update(sizes)  # type: ignore[arg-type]
        rows = [added[it] if it else NO_ROW for it in looks]
        if not isinstance(tile.image, Autotile):
            return rows
        joins = np.array([*(it is not None and it.image == tile.image for it in self.tiles), True])
        joins[[it for it in tile.image.joins if it < len(self.tiles)]] = True
        self.autotiles.append(Autotiled(number, joins, len(rows) == 16, np.array(rows, np.intp)))
        return [NO_ROW]

    def _add_scatter(self, number: int, scatter: Scatter, frames: list[Loaded]) -> None:
        self._added += (rows := [self._tile_rows.add(it) for it in frames])
        ground, thing = self._firsts[number], frames[0]
        assert ground
        size = thing.picture.width / max(ground.picture.width, 8), thing.picture.height / max(ground.picture.height, 8)
        # A gray of one half is the ground's own color.
        is_tinted = thing.ramp is None and self._tile_rows.images.is_built_in(scatter.image)
        tint = (*(2 * ground.mean_color()[:3]).tolist(), 1) if is_tinted else (1, 1, 1, 1)
        self.scatters.append(Scattered(number, scatter.share, np.array(rows, np.intp), size, tint))

    def _terrain(self) -> NDArray[np.uint32]:
        """For each tile number, the two words that the terrain's shaders read: its flags, and the color of its rim."""
        words: list[tuple[int, int]] = []
        for number, tile in enumerate(self.tiles):
            flags, rim = number, (0, 0, 0)
            if tile and not tile.anchor:
                flags |= Terrain.RAISED * tile.raised | Terrain.GRASS * tile.tall_grass
                flags |= Terrain.ORGANIC * bool(tile.edges)
                if tile.edges or tile.raised:
                    kind, rim = _rim_of(tile, self._firsts[number])
                    flags |= kind
            words.append((flags, int.from_bytes(bytes(rim), "little")))
        return np.array([*words, (Terrain.UNKNOWN, 0)], np.uint32)


def _rim_of(tile: Tile, loaded: Loaded | None) -> tuple[int, Any]:
    """What lines an organic tile's edge, and in what color. A wall's is that of its cap."""
    assert loaded
    red, green, blue, _ = color = loaded.mean_color()
    is_water = blue > 1.15 * red + 0.04 and blue > 0.85 * green
    rim = tile.rim or ("foam" if is_water else "crust" if tile.light else "verge")
    hue = color[:3] / max(*color[:3], 1e-3)
    if tile.raised:
        cap = (0.8 * hue + 0.2) * min(0.24 + 1.05 * max(color[:3]), 0.95)
        return 0, np.rint(255 * cap).astype(int).tolist()
    if rim == "crust":
        hue = np.divide(glow := to_rgba(tile.light)[:3], max(*glow, 1)) if tile.light else hue
        return Terrain.CRUST, np.rint(255 * hue**0.45 * (0.75 + 0.25 * hue)).astype(int).tolist()
    kind = Terrain.FOAM if rim == "foam" else Terrain.TUFTS * bool(green > 1.1 * max(red, blue) + 0.02)
    return kind, np.rint(255 * (0.62 + 0.33 * hue)).astype(int).tolist()
