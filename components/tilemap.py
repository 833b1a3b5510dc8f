"""The ground: a grid of tiles and the host's field of view over it."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import checks
from rampfire.components.clips import FrameChoice, ImageSource, checked_frame, checked_image
from rampfire.components.color import Color, checked_color
from rampfire.components.errors import RampfireError
from rampfire.components.ramp import RampSource, checked_ramp
from rampfire.components.tracking import Check, Checked

MAX_SIDE_TILES = 4096
MAX_PALETTE = 65536
MAX_VARIANTS = 64


def _checked_light(name: str, color: Color | None) -> Color | None:
    return color if color is None else checked_color(name, color)


@dataclass(frozen=True)
class Tile:
    """One kind of ground. Its image is stretched to the stage's tile size."""

    image: ImageSource
    ramp: RampSource | None = None
    frame: FrameChoice = None
    _: KW_ONLY
    variants: tuple[float, ...] = ()
    """How often each of the image's frames is used. A tile's place and the stage's seed choose its own."""
    opaque: bool = False
    """It blocks light."""
    light: Color | None = None
    """It glows, and lights its neighbors."""

    def __post_init__(self) -> None:
        weights = tuple(checks.not_negative("a weight in Tile.variants", weight) for weight in self.variants)
        if weights and (self.frame is not None or not sum(weights) or len(weights) > MAX_VARIANTS):
            raise RampfireError(f"Tile.variants takes up to {MAX_VARIANTS} weights, not all 0, in place of a frame")
        object.__setattr__(self, "variants", weights)
        object.__setattr__(self, "light", _checked_light("Tile.light", self.light))
        checked_image("Tile.image", self.image)
        checked_ramp("Tile.ramp", self.ramp)
        checked_frame("Tile.frame", self.frame)


PaletteEntry = Tile | ImageSource | None
Palette = Sequence[PaletteEntry] | Mapping[int, PaletteEntry]


def _checked_palette(name: str, palette: Palette) -> tuple[Tile | None, ...]:
    if isinstance(palette, Mapping):
        last = max((checks.whole(f"a key of {name}", key, 0, MAX_PALETTE - 1) for key in palette), default=-1)
        palette = [palette.get(key) for key in range(last + 1)]
    if isinstance(palette, str) or not 0 < len(palette) <= MAX_PALETTE:
        raise RampfireError(f"{name} must list from 1 to {MAX_PALETTE} tiles")
    return tuple(entry if entry is None or isinstance(entry, Tile) else Tile(entry) for entry in palette)


def _checked_grid(name: str, value: ArrayLike) -> NDArray[Any]:
    grid = np.asarray(value)
    if grid.ndim != 2 or grid.dtype.kind not in "biu":
        raise RampfireError(f"{name} must be a 2D array of whole numbers or bools, not {grid.ndim}D {grid.dtype}")
    if grid.size == 0 or max(grid.shape) > MAX_SIDE_TILES:
        raise RampfireError(f"{name} must be from 1 to {MAX_SIDE_TILES} tiles a side, not {grid.shape}")
    return grid


@dataclass(init=False, eq=False)
class TileMap(Checked):
    """Arrays indexed [y, x], with y = 0 at the bottom. They stay the host's: write to them in place at any time.

    Until the host says otherwise, everything is `visible` and nothing is `explored`.
    """

    tiles: NDArray[Any]
    """Indexes into `palette`."""
    palette: tuple[Tile | None, ...]
    """`None` draws nothing."""
    visible: NDArray[np.bool_]
    explored: NDArray[np.bool_]
    ambient: Color | None
    """The light where no other falls. With `None`, the map and bodies show in their own colors and no light shines."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "tiles": _checked_grid,
        "palette": _checked_palette,
        "visible": _checked_grid,
        "explored": _checked_grid,
        "ambient": _checked_light,
    }

    def __init__(
        self,
        tiles: ArrayLike,
        palette: Palette,
        visible: ArrayLike | None = None,
        explored: ArrayLike | None = None,
        *,
        ambient: Color | None = None,
    ) -> None:
        self.ambient = ambient
        self.tiles = np.asarray(tiles)
        self.palette = _checked_palette("TileMap.palette", palette)
        self.visible = np.ones(self.tiles.shape, bool) if visible is None else np.asarray(visible)
        self.explored = np.zeros(self.tiles.shape, bool) if explored is None else np.asarray(explored)
        self.check_shapes()

    def check_shapes(self) -> None:
        if not self.tiles.shape == self.visible.shape == self.explored.shape:
            raise RampfireError(
                f"a TileMap's arrays must have one shape, but tiles is {self.tiles.shape}, "
                f"visible {self.visible.shape} and explored {self.explored.shape}"
            )
