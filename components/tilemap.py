"""The ground: layers of tiles, and the host's field of view over them."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import checks
from rampfire.components.clips import ImageSource, checked_image
from rampfire.components.color import Color, checked_color
from rampfire.components.errors import RampfireError
from rampfire.components.font import Font
from rampfire.components.tiles import MAX_OFFSET_PX, Palette, Tile, checked_optional_color, checked_palette
from rampfire.components.tracking import Check, Checked

MAX_SIDE_TILES = 4096
MAX_LAYERS = 256


def _checked_grid(name: str, value: ArrayLike) -> NDArray[Any]:
    grid = np.asarray(value)
    if grid.ndim != 2 or grid.dtype.kind not in "biu":
        raise RampfireError(f"{name} must be a 2D array of whole numbers or bools, not {grid.ndim}D {grid.dtype}")
    if grid.size == 0 or max(grid.shape) > MAX_SIDE_TILES:
        raise RampfireError(f"{name} must be from 1 to {MAX_SIDE_TILES} tiles a side, not {grid.shape}")
    return grid


def _checked_offset(name: str, offset: Any) -> tuple[float, float]:
    return checks.pair(name, offset, -MAX_OFFSET_PX, MAX_OFFSET_PX)


@dataclass(eq=False)
class _Layer(Checked):
    """What every layer has."""

    _: KW_ONLY
    above: bool = False
    """Whether it lies over the bodies, as a roof does. It then thins out over each creature in sight."""
    visible: bool = True
    """Whether it is drawn."""
    color: Color = "white"
    """Multiplies its colors. The alpha is the layer's opacity."""
    offset: tuple[float, float] = (0, 0)
    """Moves it by this many world pixels, right and up."""
    name: str = ""
    """A name for your own use."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "tiles": _checked_grid,
        "palette": checked_palette,
        "image": checked_image,
        "color": checked_color,
        "offset": _checked_offset,
    }


@dataclass(eq=False)
class TileLayer(_Layer):
    """A layer of more tiles, over a map's own."""

    tiles: NDArray[Any]
    """Your array of tile numbers, of the map's shape. Write to it in place at any time."""
    palette: Palette
    """What each number shows. `None` draws nothing."""


@dataclass(eq=False)
class ImageLayer(_Layer):
    """A layer that is one picture at its own size, with its top left corner on the map's."""

    image: ImageSource
    """The picture."""
    _: KW_ONLY
    repeat_x: bool = False
    """Whether it repeats across the map."""
    repeat_y: bool = False
    """Whether it repeats down the map."""


@dataclass(frozen=True)
class FogStyle:
    """How ground that is out of sight looks."""

    remembered: Color | None = None
    """Multiplies explored ground. By default a blue that is darker than the map's ambient light."""
    unseen: Color = "#00000000"
    """Covers ground that has never been seen."""
    softness: float = 0.4
    """The share of a tile, from 0 to 0.5, over which it fades toward a darker neighbor."""

    def __post_init__(self) -> None:
        vars(self).update(remembered=checked_optional_color("FogStyle.remembered", self.remembered))
        vars(self).update(unseen=checked_color("FogStyle.unseen", self.unseen))
        checks.number("FogStyle.softness", self.softness, 0, 0.5)


@dataclass(frozen=True, eq=False)
class Console:
    """The live cells of a text console, and the font that they are drawn in."""

    cells: NDArray[Any]
    font: Font


def _checked_layers(name: str, layers: Any) -> tuple[TileLayer | ImageLayer, ...]:
    is_list = isinstance(layers, list | tuple) and len(layers) <= MAX_LAYERS
    if not (is_list and all(isinstance(it, TileLayer | ImageLayer) for it in layers)):
        raise RampfireError(f"{name} must be a list of up to {MAX_LAYERS} TileLayers and ImageLayers")
    return tuple(layers)


def _checked_fog(name: str, fog: Any) -> FogStyle:
    if not isinstance(fog, FogStyle):
        raise RampfireError(f"{name} must be a FogStyle, not {fog!r}")
    return fog


@dataclass(init=False, eq=False)
class TileMap(Checked):
    """The component that holds the ground, and the player's field of view over it.

    Its arrays are indexed [y, x], with y = 0 at the bottom unless the stage is `y_down`. They stay yours: write to them
    in place at any time.
    """

    tiles: NDArray[Any]
    """A 2D array of whole numbers, each an index into `palette`."""
    palette: tuple[Tile | None, ...]
    """What each number shows: a `Tile`, an `Autotile`, any image, or `None` for nothing."""
    visible: NDArray[np.bool_]
    """A bool for each tile that is in sight now. By default all are."""
    explored: NDArray[np.bool_]
    """A bool for each tile that has been seen. By default none has."""
    ambient: Color | None
    """The light where no other falls. With `None`, the map and bodies show in their own colors and no light shines."""
    layers: Sequence[TileLayer | ImageLayer] = ()
    """More layers, from the bottom up. They read back as a tuple."""
    fog: FogStyle = FogStyle()
    """How ground that is out of sight looks."""
    transparent: NDArray[np.bool_] | None = None
    """A bool for each tile that light passes through, as tcod has it. An `opaque` tile blocks light too."""
    console: Console | None = None
    """If it is set, its cells are drawn in place of `tiles`."""
    y_down: bool | None = None
    """Whether row 0 is on top. A map from a file or a console sets it, and its stage then counts as it does."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "tiles": _checked_grid,
        "palette": checked_palette,
        "visible": _checked_grid,
        "explored": _checked_grid,
        "ambient": checked_optional_color,
        "layers": _checked_layers,
        "fog": _checked_fog,
        "transparent": lambda name, grid: grid if grid is None else _checked_grid(name, grid),
    }

    def __init__(
        self,
        tiles: ArrayLike,
        palette: Palette,
        visible: ArrayLike | None = None,
        explored: ArrayLike | None = None,
        *,
        ambient: Color | None = None,
        layers: Sequence[TileLayer | ImageLayer] = (),
        fog: FogStyle | None = None,
        transparent: ArrayLike | None = None,
    ) -> None:
        self.ambient, self.layers, self.fog = ambient, layers, fog or FogStyle()
        self.tiles = np.asarray(tiles)
        self.palette = checked_palette("TileMap.palette", palette)
        self.visible = np.ones(self.tiles.shape, bool) if visible is None else np.asarray(visible)
        self.explored = np.zeros(self.tiles.shape, bool) if explored is None else np.asarray(explored)
        self.transparent = None if transparent is None else np.asarray(transparent)
        self.check_shapes()

    @classmethod
    def from_console(
        cls, cells: Any, font: Font, visible: ArrayLike | None = None, explored: ArrayLike | None = None, **options: Any
    ) -> Self:
        """Make a map that draws the live cells of a text console, such as tcod's `console.rgb`.

        Args:
            cells: An array with the fields ch, fg and bg, indexed [y, x] from the top. For [x, y], pass its `.T`.
            font: The font that the cells are drawn in.
            **options: Any other arguments of a `TileMap`.
        """
        fields = getattr(getattr(cells, "dtype", None), "fields", None) or {}
        is_colored = all(name in fields and fields[name][0].shape in ((3,), (4,)) for name in ("fg", "bg"))
        if not (is_colored and "ch" in fields and cells.ndim == 2):
            raise RampfireError("from_console takes a 2D array with the fields ch, fg and bg, such as console.rgb")
        if not isinstance(font, Font):
            raise RampfireError(f"from_console takes a Font, not {font!r}")
        level = cls(np.broadcast_to(np.uint8(0), cells.shape), [None], visible, explored, **options)
        level.console, level.y_down = Console(cells, font), True
        return level

    def check_shapes(self) -> None:
        shape = self.tiles.shape
        if not shape == self.visible.shape == self.explored.shape:
            raise RampfireError(
                f"a TileMap's arrays must have one shape, but tiles is {shape}, "
                f"visible {self.visible.shape} and explored {self.explored.shape}"
            )
        for place, layer in enumerate(self.layers):
            if isinstance(layer, TileLayer) and layer.tiles.shape != shape:
                raise RampfireError(f"layer {place} has shape {layer.tiles.shape}, but its map's is {shape}")
        if self.transparent is not None and self.transparent.shape != shape:
            raise RampfireError(f"transparent has shape {self.transparent.shape}, but its map's is {shape}")
