"""What the player remembers of the map, for a host to add to, to save and to restore."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import RampfireError, checks
from rampfire.systems.assets import Picture
from rampfire.systems.figures import Figure
from rampfire.systems.plan import Table
from rampfire.systems.ramps.motion import colored
from rampfire.systems.scene.archives import packed, unpacked
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.scenery import Scenery
from rampfire.systems.tilemap import Ground

VERSION = 1
_BODY = ("x", "y", "scale", "angle", "tint", "layer", "flip_x", "flip_y", "span")
_GHOST_NUMBERS = 17
"""Those columns hold 14 of a ghost's numbers. Its middle, and whether it stands, are the rest."""


class MapMemory:
    """What the player last saw of the map and its scenery, as `stage.memory`. It is shown out of sight."""

    def __init__(self, ground: Ground, scenery: Scenery, bodies: Table) -> None:
        self._ground, self._scenery, self._table = ground, scenery, bodies
        self._waiting: list[Callable[[], None]] = []

    def learn(self, where: ArrayLike | None = None) -> None:
        """Tell the player how things are at the next update: on a tile (x, y), in a mask, or else everywhere."""
        tiles = None if where is None else np.array(where)
        if tiles is not None and (tiles.ndim != 2 or tiles.dtype.kind not in "biuf"):
            tiles = np.array(checks.pair("the tile to learn, unless it is a 2D mask,", where), float)
        self._waiting.append(partial(self._learn, tiles))

    def save(self) -> bytes:
        """All that is remembered of the map as of the last update, to store with a saved game. It holds no code."""
        ground, table = self._ground, self._table
        if ground.level is None:
            raise RampfireError("there is no memory to save until an update has found a TileMap in the world")
        arrays: dict[str, Any] = {
            f"layer {place}": _bytes_of(it.known) for place, it in enumerate(ground.layers.memories)
        }
        unknown = table["center"][table.live & table["remembered"] & ~table["is_known"]] / ground.tile_size
        arrays |= {"unknown": unknown, "tile size": np.array(ground.tile_size)}
        for place, ghost in enumerate(self._scenery.ghosts):
            arrays[f"pixels {place}"], arrays[f"body {place}"] = self._pixels_of(ghost), self._numbers_of(ghost)
        return packed(arrays, VERSION)

    def restore(self, saved: bytes) -> None:
        """Remember what `save` gave, from the next update on. The map must have the same shape and layers."""
        with unpacked(saved, VERSION, "a memory that stage.memory.save() gave") as arrays:
            ghosts = [
                (arrays[f"pixels {it}"], arrays[f"body {it}"]) for it in range(sum("body" in it for it in arrays))
            ]
            is_sound = all(_is_ghost(*it) for it in ghosts) and np.isfinite(arrays["unknown"].reshape(-1, 2)).all()
            checks.pair("its tile size", arrays.get("tile size", (1, 1)), 1)
            if not is_sound:
                raise ValueError("its scenery is damaged")
        self._waiting.append(partial(self._restore, arrays, ghosts))

    def sync(self) -> None:
        """Do what the host has asked since the last update, now that the map is up to date."""
        if self._ground.learned is not None and len(self._ground.learned[0]):
            self._scenery.learn(self._ground.learned)
        while self._waiting:
            step = self._waiting.pop(0)
            if self._ground.level is None:
                raise RampfireError("stage.memory needs a TileMap in the world")
            step()

    def _learn(self, where: NDArray[Any] | None) -> None:
        ground = self._ground
        tiles: Any = np.s_[:, :]
        if where is not None and where.shape == (2,):
            x, y = (math.floor(it + 0.5) for it in ground.grid.flip_spot(where.tolist()))
            tiles = np.s_[max(y, 0) : max(y + 1, 0), max(x, 0) : max(x + 1, 0)]
        elif where is not None and where.shape == ground.shape:
            tiles = ground.grid.view(where).nonzero()
        elif where is not None:
            raise RampfireError(f"learn takes a tile (x, y) or a mask of shape {ground.shape}, not shape {where.shape}")
        for memory in ground.layers.memories:
            memory.remember(tiles)
        (mask := np.zeros(ground.shape, bool))[tiles] = True
        ground.layers.stains.uncover(mask, (slice(0, len(mask)), slice(0, mask.shape[1])))
        self._scenery.learn(tiles)

    def _restore(self, arrays: dict[str, NDArray[Any]], ghosts: list[tuple[NDArray[Any], NDArray[Any]]]) -> None:
        ground, scenery, table = self._ground, self._scenery, self._table
        assert ground.fog
        held = {f"layer {place}": _bytes_of(it.known) for place, it in enumerate(ground.layers.memories)}
        saved = {name: (it.shape, it.dtype) for name, it in arrays.items() if name.startswith("layer")}
        if saved != {name: (it.shape, it.dtype) for name, it in held.items()}:
            raise RampfireError("that memory was saved from a map of another shape, or with other layers")
        for name, cells in held.items():
            cells[:] = arrays[name]
        scenery.start_over()
        rows = np.flatnonzero(table.live & table["remembered"])
        places = np.column_stack([table["x"][rows], table["y"][rows]]) / ground.tile_size
        unknown = {*map(tuple, arrays["unknown"].reshape(-1, 2).astype(float).round(2).tolist())}
        scenery.set_known(
            rows, is_known=[tuple(it) not in unknown for it in places.round(2).tolist()], was_changed=True
        )
        ground.fog.was_seen |= ground.fog.target > 0
        # The game may have been saved with tiles of another size.
        stretch = np.divide(ground.tile_size, arrays.get("tile size", ground.tile_size))
        for pixels, numbers in ghosts:
            self._add_ghost(pixels, np.append(numbers[:2] * stretch, numbers[2:]).tolist())

    def _pixels_of(self, ghost: RenderEntity) -> NDArray[np.uint8]:
        assert ghost.figure
        return colored(ghost.figure.picture.frames[int(self._table["frame"][ghost.row])], ghost.ramp, 0)

    def _numbers_of(self, ghost: RenderEntity) -> NDArray[np.float64]:
        """A ghost's `_BODY` columns, the way from its anchor to the middle of its picture, and whether it stands."""
        figure = ghost.figure
        assert figure
        picture, row = figure.picture, self._table.rows[ghost.row]
        middle = np.add(figure.middle, (picture.width / 2, picture.height / 2)) - picture.origin
        return np.hstack([*(row[name] for name in _BODY), middle, figure.stands]).astype(float)

    def _add_ghost(self, pixels: NDArray[np.uint8], numbers: list[float]) -> None:
        x, y, scale_x, scale_y, angle, *tint, layer, flip_x, flip_y, width, height, right, up, stands = numbers
        scenery = self._scenery
        scenery.ghosts.append(ghost := scenery.world.add())
        ghost.figure = Figure(Picture(pixels[np.newaxis]), middle=(right, up), stands=bool(stands))
        ghost.span, flips = (min(max(width, 1), 32), min(max(height, 1), 32)), (bool(flip_x), bool(flip_y))
        scenery.bodies.put(
            ghost, x, y, scale=(scale_x, scale_y), angle=angle, tint=tint, layer=layer, flips=flips, remembered=True
        )
        scenery.set_known(ghost.row, is_known=True)


def _bytes_of(cells: NDArray[Any]) -> NDArray[np.uint8]:
    return cells[..., np.newaxis].view(np.uint8)


def _is_ghost(pixels: NDArray[Any], numbers: NDArray[Any]) -> bool:
    is_picture = pixels.dtype == np.uint8 and pixels.ndim == 3 and pixels.shape[2] == 4 and min(pixels.shape) > 0
    return is_picture and numbers.shape == (_GHOST_NUMBERS,) and bool((np.abs(numbers) < 1e30).all())
