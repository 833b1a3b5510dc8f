"""The kinds of ground that a map's numbers stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from rampfire.components import checks
from rampfire.components.clips import FrameChoice, ImageSource, checked_frame, checked_image
from rampfire.components.color import Color, checked_color
from rampfire.components.errors import RampfireError
from rampfire.components.ramp import RampSource, checked_ramp

MAX_PALETTE = 65536
MAX_VARIANTS = 64
MAX_OFFSET_PX = 65536


@dataclass(frozen=True)
class Autotile:
    """An artist's own pieces for one terrain, from which each cell gets the one that suits its neighbors."""

    image: ImageSource
    """A `Sheet` of the pieces, or a Tiled tileset."""
    layout: Literal["blob", "edge", "corner", "wang"] = "blob"
    """Which neighbors choose a piece: all eight, the four sides, the four corners, or as a Wang set says."""
    _: KW_ONLY
    order: Sequence[int | None] | None = None
    """Each frame's mask, with `None` for one that is unused. By default the sheet's shape tells."""
    wang_set: str | None = None
    """For a Tiled tileset, the name of the terrain set. By default the first."""
    wang_color: str | None = None
    """The name of the terrain within that set. By default the first."""
    joins: Sequence[int] = ()
    """The other tile numbers of its palette that it runs on into."""

    def __post_init__(self) -> None:
        checked_image("Autotile.image", self.image)
        checks.one_of("Autotile.layout", self.layout, ("blob", "edge", "corner", "wang"))
        if self.order is not None:
            masks = (it if it is None else checks.whole("each of Autotile.order", it, 0, 255) for it in self.order)
            vars(self).update(order=tuple(masks))
        vars(self).update(joins=tuple(checks.whole("each of Autotile.joins", it, 0) for it in self.joins))


@dataclass(frozen=True)
class Scatter:
    """Small things that lie about on a kind of ground, each in a place that the stage's seed chooses."""

    image: ImageSource
    """The things. Each is one of the image's first 64 frames, drawn at the ground's own pixel size."""
    share: float = 0.25
    """The share of the cells that get one, from 0 to 1."""
    _: KW_ONLY
    ramp: RampSource | None = None
    """Colors them. With none, the built-in "pebbles" and "tufts" take the ground's color."""

    def __post_init__(self) -> None:
        checked_image("Scatter.image", self.image)
        checks.fraction("Scatter.share", self.share)
        checked_ramp("Scatter.ramp", self.ramp)


@dataclass(frozen=True)
class Tile:
    """One kind of ground, as an entry of a map's palette."""

    image: ImageSource | Autotile
    """Its picture, or an `Autotile`."""
    ramp: RampSource | None = None
    """Colors the image by its brightness."""
    frame: FrameChoice = None
    """A frame's number, or the name of a frame or an animation."""
    _: KW_ONLY
    variants: tuple[float, ...] = ()
    """A weight for each of the image's frames, to mix them. A tile's place and the stage's seed choose one."""
    opaque: bool = False
    """Whether it blocks light."""
    light: Color | None = None
    """The color in which it glows, on itself and three tiles around."""
    edges: Literal["organic"] | None = None
    """With "organic", it meets other ground along a ragged line."""
    rim: Literal["foam", "crust", "verge"] | None = None
    """What lines an organic edge. By default foam if it is blue, a crust if it glows, and otherwise a verge."""
    raised: bool = False
    """Whether it is drawn as a wall, with a face, a cap, an overhang and a shadow."""
    tall_grass: bool = False
    """Whether it grows in blades, which cover the feet of whoever stands in it."""
    scatter: Sequence[Scatter | ImageSource] | Scatter | ImageSource = ()
    """Small things that lie about on it: an image, a `Scatter`, or a list of those."""
    anchor: Literal["corner", "feet"] | None = None
    """Keeps the image at its own size, where by default it is stretched to the cell.

    With "corner" it stands on the cell's lower left corner, as in Tiled, and with "feet" on the middle of its lower
    edge.
    """
    offset: tuple[int, int] = (0, 0)
    """Moves a tile that has an `anchor` by this many pixels, right and up."""
    turn: int = 0
    """Quarter turns clockwise, which come before the flips."""
    flip_x: bool = False
    """Whether it is mirrored left to right."""
    flip_y: bool = False
    """Whether it is upside down."""

    def __post_init__(self) -> None:
        weights = tuple(checks.not_negative("a weight in Tile.variants", weight) for weight in self.variants)
        if weights and (self.frame is not None or not sum(weights) or len(weights) > MAX_VARIANTS):
            raise RampfireError(f"Tile.variants takes up to {MAX_VARIANTS} weights, not all 0, in place of a frame")
        if not isinstance(self.image, Autotile):
            checked_image("Tile.image", self.image)
        elif weights or self.frame is not None or self.anchor:
            raise RampfireError("an Autotile chooses its own frames, so its Tile takes no frame, variants or anchor")
        if self.anchor and (self.edges or self.raised or self.tall_grass):
            raise RampfireError("a Tile with an anchor has a shape of its own, so takes no edges, raised or tall_grass")
        checked_ramp("Tile.ramp", self.ramp)
        checks.one_of("Tile.edges", self.edges, (None, "organic"))
        checks.one_of("Tile.rim", self.rim, (None, "foam", "crust", "verge"))
        checks.one_of("Tile.anchor", self.anchor, (None, "corner", "feet"))
        things: Any = self.scatter if isinstance(self.scatter, list | tuple) else [self.scatter]
        vars(self).update(
            variants=weights,
            frame=checked_frame("Tile.frame", self.frame),
            light=checked_optional_color("Tile.light", self.light),
            scatter=tuple(it if isinstance(it, Scatter) else Scatter(it) for it in things),
            offset=checks.whole_pair("Tile.offset", self.offset, -MAX_OFFSET_PX, MAX_OFFSET_PX),
            turn=checks.whole("Tile.turn", self.turn) % 4,
        )


PaletteEntry = Tile | Autotile | ImageSource | None
Palette = Sequence[PaletteEntry] | Mapping[int, PaletteEntry]
"""What each tile number shows, as a list or a dict of `Tile`s, `Autotile`s, images and `None`."""


def checked_optional_color(name: str, color: Any) -> Color | None:
    return color if color is None else checked_color(name, color)


def checked_palette(name: str, palette: Palette) -> tuple[Tile | None, ...]:
    """The palette as a tuple. One that is so already stays the same object, so that layers can share it."""
    if isinstance(palette, Mapping):
        last = max((checks.whole(f"a key of {name}", key, 0, MAX_PALETTE - 1) for key in palette), default=-1)
        palette = [palette.get(key) for key in range(last + 1)]
    if isinstance(palette, str) or not 0 < len(palette) <= MAX_PALETTE:
        raise RampfireError(f"{name} must list from 1 to {MAX_PALETTE} tiles")
    if type(palette) is tuple and all(it is None or isinstance(it, Tile) for it in palette):
        return palette
    return tuple(entry if entry is None or isinstance(entry, Tile) else Tile(entry) for entry in palette)
