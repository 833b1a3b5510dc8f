"""The one writer of what each body's source says: its place, its size and its color."""

import zlib
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from rampfire.components import Position, Sprite
from rampfire.components.color import to_rgba, to_unit
from rampfire.systems.plan import Group, Rows, Table
from rampfire.systems.scene.entity import RenderEntity

MOVING_FIELDS = frozenset({"x", "y", "scale", "angle", "flip_x", "flip_y"})
"""The fields of `Position` and `Sprite` that are columns, and show even while the timeline holds a body."""
COLUMN_FIELDS = MOVING_FIELDS | {"color", "visible", "layer"}


def mix_seeds(one: int, other: int | str) -> int:
    """A seed of 24 bits, which a float32 holds exactly. Unlike `hash`, it is the same in every process."""
    return zlib.crc32(f"{one} {other}".encode()) & 0xFFFFFF


class Bodies:
    """Writes the `source` columns of the plan's bodies, for a whole body or for one field of many."""

    def __init__(self, table: Table, tile_size: float) -> None:
        self._table, self._writer, self._tile_size = table, table.claim("source"), tile_size
        self.write = self._writer.write

    def put(
        self, entity: RenderEntity, x: float, y: float, *, scale: tuple[float, float] = (1, 1), angle: float = 0,
        tint: Sequence[float] = (1, 1, 1, 1), layer: float = 0, flips: tuple[bool, bool] = (False, False),
        visible: bool = True, remembered: bool = False, fogged: bool = True, group: Group = Group.WORLD,
    ) -> None:  # fmt: skip
        """Write a whole body. x and y are in world pixels, and its box and span are the entity's."""
        box = entity.figure.frames.shape[2:0:-1] if entity.figure else (0, 0)
        whose = 0, entity.id, flips[0], flips[1], visible, remembered, fogged, group
        self._writer.put(entity.row, (layer, x, y, *scale, angle, *box, *tint, *entity.span, *whose))
        entity.is_placed = True

    def put_placed(self, entity: RenderEntity, position: Position, sprite: Sprite | None) -> None:
        """Write a body from our own components. With no sprite it is scenery, since nothing of it could be betrayed."""
        x, y = self.to_pixels(position.x, position.y)
        if sprite is None:
            entity.span = (1, 1)
            self.put(entity, x, y, remembered=True)
            return
        entity.span = sprite.span
        self.put(
            entity, x, y, scale=(sprite.scale, sprite.scale), angle=sprite.angle, tint=to_unit(sprite.color),
            layer=sprite.layer, flips=(sprite.flip_x, sprite.flip_y), visible=sprite.visible,
            remembered=sprite.remembered,
        )  # fmt: skip

    def write_field(self, name: str, rows: Rows, values: Collection[Any]) -> None:
        """Write one of the `COLUMN_FIELDS` in many bodies at once."""
        if name == "color":
            colors = b"".join([bytes(to_rgba(it) if type(it) is str else it).ljust(4, b"\xff") for it in values])
            self.write(rows, tint=np.frombuffer(colors, np.uint8).reshape(-1, 4) / np.float32(255))
            return
        column = np.fromiter(values, self._table[name].dtype, len(values))
        if name in ("x", "y"):
            column = (column + 0.5) * self._tile_size
        self.write(rows, **{name: column[:, np.newaxis] if name == "scale" else column})

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        """The middle of a tile, in world pixels."""
        return (x + 0.5) * self._tile_size, (y + 0.5) * self._tile_size

    def place_of(self, entity: RenderEntity) -> tuple[float, float]:
        """Where its source has it, in tiles as a `Position` counts them."""
        table, row = self._table, entity.row
        return table["x"].item(row) / self._tile_size - 0.5, table["y"].item(row) / self._tile_size - 0.5

    def size_of(self, entity: RenderEntity) -> tuple[float, float]:
        """Its size in world pixels, before it is turned."""
        scale, (_, height, width, _) = self._table["scale"], entity.figure.frames.shape if entity.figure else (0,) * 4
        return abs(scale.item(entity.row, 0)) * width, abs(scale.item(entity.row, 1)) * height

    def is_visible(self, entity: RenderEntity) -> bool:
        """Does its source leave anything of it to see?"""
        return bool(self._table["visible"].item(entity.row) and self._table["tint"].item(entity.row, 3))
