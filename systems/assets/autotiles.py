"""Tells which of an artist's pieces suits each arrangement of a cell's neighbors."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rampfire.components import Autotile, RampfireError
from rampfire.systems.assets.images import Images
from rampfire.systems.assets.sheets import Frames
from rampfire.systems.assets.wang import read_wang_masks

N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))
SIDES = N | E | S | W
_CORNERS = {NE: N | E, SE: S | E, SW: S | W, NW: N | W}
"""Each corner, and the two sides that meet at it."""
_EDGE_BITS, _CORNER_BITS = (N, E, S, W), (NW, NE, SW, SE)
"""The neighbors that 1, 2, 4 and 8 stand for in the masks of an edge set, and of a corner set."""


def _tidied(mask: int) -> int:
    """A mask without the corners that make no difference, which are those beside an open side. 47 masks are left."""
    return mask & ~sum(corner for corner, sides in _CORNERS.items() if mask & sides != sides)


_TILED_BLOB = (
    0,  4,   92,  124, 116, 80,  0,
    16, 20,  87,  223, 241, 21,  64,
    29, 117, 85,  71,  221, 125, 112,
    31, 253, 113, 28,  127, 247, 209,
    23, 199, 213, 95,  255, 245, 81,
    5,  84,  93,  119, 215, 193, 17,
    0,  1,   7,   197, 69,  68,  65,
)  # fmt: skip
_GODOT_BLOB = (
    28,   124,  112,  16,   20,   116,  92,   80,   84,   221,  None,
    31,   255,  241,  17,   23,   247,  223,  209,  215,  119,  None,
    7,    199,  193,  1,    29,   253,  127,  113,  125,  93,   117,
    4,    68,   64,   0,    5,    197,  71,   65,   69,   87,   213,
    None, None, None, None, 21,   245,  95,   81,   85,   None, None,
)  # fmt: skip
_FLIXEL_BLOB = tuple(sorted({_tidied(mask) for mask in range(256)}))
_DUAL_GRID = (4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1)
_ORDERS: Mapping[str, Mapping[tuple[int, int], Sequence[int | None]]] = {
    "blob": {(7, 7): _TILED_BLOB, (11, 5): _GODOT_BLOB, (16, 3): _FLIXEL_BLOB},
    "edge": dict.fromkeys([(16, 1), (8, 2), (4, 4)], range(16)),
    "corner": {(4, 4): _DUAL_GRID},
}
"""Each frame's mask, by the layout and by the sheet's columns and rows."""


class Pieces(NamedTuple):
    """The frame of an `Autotile`'s image for each mask of neighbors that are the same terrain. North is up."""

    is_corner: bool
    """Its pieces are centered on the corners of cells, and not on cells."""
    frames: tuple[int | None, ...]
    """256 of them, by N=1, NE=2, E=4, SE=8, S=16, SW=32, W=64, NW=128. A corner set has 16, by the cells round the
    corner: NW=1, NE=2, SW=4, SE=8. `None` draws nothing."""


def pieces_of(autotile: Autotile, images: Images) -> Pieces:
    """The pieces of an autotile. A mask that the artist drew no piece for takes the nearest that they did."""
    frames = images.frames(autotile.image)
    if drawn := _wang_pieces(autotile, frames):
        is_corner = not any(mask & SIDES for mask in drawn)
    else:
        drawn, is_corner = _ordered_pieces(autotile, frames), autotile.layout == "corner"
    if is_corner:
        return Pieces(True, (None, *(_nearest(_spread(mask, _CORNER_BITS), drawn) for mask in range(1, 16))))
    nearest = {mask: _nearest(mask, drawn) for mask in _FLIXEL_BLOB}
    return Pieces(False, tuple(nearest[_tidied(mask)] for mask in range(256)))


def _wang_pieces(autotile: Autotile, frames: Frames) -> dict[int, int]:
    """The frames of a Tiled tileset's Wang set by mask, or none if the autotile is of another kind."""
    is_asked = autotile.layout == "wang" or autotile.wang_set is not None or autotile.wang_color is not None
    if autotile.order is not None or autotile.layout in ("edge", "corner"):
        if is_asked:
            raise RampfireError(f"{frames.name}: a Wang set tells its own layout and order, so give neither with it")
        return {}
    masks = read_wang_masks(frames.files[0], autotile.wang_set, autotile.wang_color) if frames.files else None
    if masks is None and is_asked:
        raise RampfireError(f"{frames.name} has no Wang set: give a Tiled tileset (.tsx, .tsj or .json) with a terrain")
    drawn = {mask: frame for frame, mask in reversed((masks or {}).items()) if frame in frames.pixels}
    if masks is not None and not drawn:
        raise RampfireError(f"{frames.name}: none of its tiles is marked with that terrain")
    return drawn


def _ordered_pieces(autotile: Autotile, frames: Frames) -> dict[int, int]:
    """The frames of a sheet by their mask of eight neighbors. Of two with one mask, the first is used."""
    layout, drawn = autotile.layout, dict[int, int]()
    for frame, mask in enumerate(_usual_order(layout, frames) if autotile.order is None else autotile.order):
        if mask is None:
            continue
        if frame not in frames.pixels:
            raise RampfireError(f"{frames.name} has no frame {frame}, to which Autotile.order gives the mask {mask}")
        if layout != "blob" and mask > 15:
            raise RampfireError(f"{frames.name}: with layout={layout!r}, Autotile.order takes 0 to 15, not {mask}")
        bits = _CORNER_BITS if layout == "corner" else _EDGE_BITS
        drawn.setdefault(_tidied(mask) if layout == "blob" else _spread(mask, bits), frame)
    if layout == "corner":
        # The piece with none of the terrain must not stand in for one with some.
        drawn.pop(0, None)
    if not drawn:
        raise RampfireError(f"{frames.name}: Autotile.order names no piece of the terrain")
    return drawn


def _usual_order(layout: str, frames: Frames) -> Sequence[int | None]:
    columns = frames.count_columns()
    shape = columns, -(-len(frames.pixels) // columns)
    if order := _ORDERS[layout].get(shape):
        return order
    if len(frames.pixels) == 1:
        raise RampfireError(f"{frames.name} is one picture; cut it into an Autotile's pieces with Sheet(path, size)")
    known = "; ".join(f"{name!r} takes {' or '.join(f'{x}x{y}' for x, y in it)}" for name, it in _ORDERS.items())
    raise RampfireError(
        f"{frames.name} has {shape[0]}x{shape[1]} pieces, which is no sheet of layout={layout!r} ({known}). "
        "Check the Sheet's frame size and the layout, or pass order= with each frame's mask"
    )


def _spread(mask: int, bits: Sequence[int]) -> int:
    """A mask of four neighbors as one of eight."""
    return sum(bit for place, bit in enumerate(bits) if mask >> place & 1)


def _nearest(mask: int, drawn: Mapping[int, int]) -> int:
    """The frame with the fewest wrong sides, then the fewest wrong corners, and then the most of the terrain."""
    masks = np.array(list(drawn))
    wrong = np.bitwise_count(masks ^ mask), np.bitwise_count((masks ^ mask) & SIDES)
    return drawn[int(masks[np.lexsort((masks, 8 - np.bitwise_count(masks), *wrong))[0]])]
