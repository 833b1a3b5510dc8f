"""The layers of an `.aseprite` file, and the cels on them."""

from dataclasses import dataclass
from typing import Self

from rampfire.systems.assets.sheets.ase_bytes import Cursor, UnreadableError, damaged
from rampfire.systems.assets.sheets.ase_cels import Bitmap, Tilemap

MAX_NESTING = 32
# The flags of the file's header, the flags of a layer, and the kinds of layer.
LAYERS_HAVE_OPACITY, GROUPS_ARE_COMPOSED = 1, 2
VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
IMAGE, GROUP, TILEMAP = range(3)


@dataclass(frozen=True, eq=False)
class Layer:
    """A layer or a group, with the settings that are in force for it."""

    name: str
    kind: int
    groups: tuple[Self, ...]
    """Those that it is in, from the outermost."""
    place: int
    """Its place in the stack that it is drawn in, from the bottom. A cel's z-index is added to it."""
    is_shown: bool
    is_background: bool
    blend_mode: int
    opacity: int
    """From 0 to 255."""
    tileset: int | None

    @classmethod
    def read(cls, chunk: Cursor, header_flags: int, previous: Self | None) -> Self:
        """A layer chunk, given the layer before it in the file."""
        flags, kind, level, blend_mode, opacity = chunk.fields("HHH4xHB3x")
        name = chunk.text()
        if level > MAX_NESTING:
            raise UnreadableError(f"its groups may be nested {MAX_NESTING} deep")
        lineage = (*previous.groups, previous) if previous else ()
        groups = lineage[:level]
        if len(groups) < level or (groups and groups[-1].kind != GROUP):
            raise damaged(f"the layer {name!r} is in a group that is not there")
        # A group that is composed is a stack of its own. Otherwise all layers are in one, and a group takes a place.
        is_composed = header_flags & GROUPS_ARE_COMPOSED
        below = lineage[level : level + 1] if is_composed else lineage[-1:]
        # Aseprite leaves these two fields at 0, or stale, where they do not apply.
        is_blended = not flags & BACKGROUND and (is_composed or kind != GROUP)
        return cls(
            name,
            kind,
            groups,
            place=below[0].place + 1 if below else 0,
            is_shown=flags & (VISIBLE | REFERENCE) == VISIBLE and all(group.is_shown for group in groups[-1:]),
            is_background=bool(flags & BACKGROUND),
            blend_mode=blend_mode if is_blended else 0,
            opacity=opacity if is_blended and (kind == GROUP or header_flags & LAYERS_HAVE_OPACITY) else 255,
            tileset=chunk.fields("I")[0] if kind == TILEMAP else None,
        )


@dataclass(frozen=True, slots=True)
class Cel:
    """What one layer shows in one frame, and where, in pixels from the canvas's top left."""

    layer: Layer
    x: int
    y: int
    opacity: int
    """From 0 to 255."""
    z_index: int
    """How many places it is moved up its stack."""
    content: Bitmap | Tilemap
