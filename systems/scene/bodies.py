"""The one writer of what each body's source says: its place, its size and its color."""

import math
import zlib
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from rampfire.components import Position, Sprite
from rampfire.components.color import to_rgba, to_unit
from rampfire.systems.plan import Group, Rows, Table
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.tilemap.grid import Grid

MOVING_FIELDS = frozenset({"x", "y", "scale", "angle", "flip_x", "flip_y"})
"""The fields of `Position` and `Sprite` that are columns, and show even while the timeline holds a body."""
COLUMN_FIELDS = MOVING_FIELDS | {"color", "visible", "layer"}
_NO_BOX: tuple[float, ...] = (0, 0, 0, 0, 0)


def mix_seeds(one: int, other: int | str) -> int:
    """A seed of 24 bits, which a float32 holds exactly. Unlike `hash`, it is the same in every process."""
    return zlib.crc32(f"{one} {other}".encode()) & 0xFFFFFF


class Bodies:
    """Writes the `source` columns of the plan's bodies, for a whole body or for one field of many."""

    def __init__(self, table: Table, grid: Grid) -> None:
        self._table, self._writer, self.grid, self._tile_size = table, table.claim("source"), grid, grid.tile_size
        self.write = self._writer.write

    def put(
        self, entity: RenderEntity, x: float, y: float, *, scale: tuple[float, float] = (1, 1), angle: float = 0,
        tint: Sequence[float] = (1, 1, 1, 1), layer: float = 0, flips: tuple[bool, bool] = (False, False),
        visible: bool = True, remembered: bool = False, fogged: bool = True, group: Group = Group.WORLD,
    ) -> None:  # fmt: skip
        """Write a whole body. x and y are in world pixels, and its box and span are the entity's."""
        box, turn = _NO_BOX, 0.0
        if figure := entity.figure:
            box = (*figure.size, *figure.middle, figure.stands * self._tile_size[1] / 2)
            if figure.faces and self._table["flip_x"].item(entity.row) == flips[0]:
                turn = self._table["turn"].item(entity.row)
        whose = 0, entity.id, flips[0], flips[1], visible, remembered, fogged, group
        self._writer.put(entity.row, (layer, x, y, *scale, angle, *box, turn, *tint, *entity.span, *whose))
        entity.is_placed = True

    def put_placed(self, entity: RenderEntity, position: Position, sprite: Sprite | None) -> None:
        """Write a body from our own components. With no sprite it is scenery, since nothing of it could be betrayed."""
        x, y = self.to_pixels(position.x, self.grid.flip(position.y))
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
            column = ((self.grid.flip(column) if name == "y" else column) + 0.5) * self._tile_size[name == "y"]
        elif name == "flip_x":
            # The host's word is later than any cue's.
            self.write(rows[column != self._table[name][rows]], turn=0)
        self.write(rows, **{name: column[:, np.newaxis] if name == "scale" else column})

    def turn(self, entity: RenderEntity, is_leftward: bool) -> None:
        """Have a figure face left or right until the host next changes `flip_x`, if it is one that turns."""
        if entity.figure and (faces := entity.figure.faces):
            self._writer.put_one(entity.row, "turn", 1 if is_leftward == (faces == "left") else -1)

    def is_mirrored(self, entity: RenderEntity) -> bool:
        """Is it drawn flipped from left to right?"""
        table, row = self._table, entity.row
        turn = table["turn"].item(row)
        return bool(turn < 0 if turn else table["flip_x"].item(row) != (table["scale"].item(row, 0) < 0))

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        """The middle of a tile, in world pixels."""
        return (x + 0.5) * self._tile_size[0], (y + 0.5) * self._tile_size[1]

    def place_of(self, entity: RenderEntity) -> tuple[float, float]:
        """Where its source has it, in tiles that count upward."""
        table, row = self._table, entity.row
        return table["x"].item(row) / self._tile_size[0] - 0.5, table["y"].item(row) / self._tile_size[1] - 0.5

    def pixel_of(self, entity: RenderEntity) -> tuple[float, float]:
        """The width and height of one of its figure's pixels, in world pixels."""
        scale = self._table["scale"]
        return abs(scale.item(entity.row, 0)), abs(scale.item(entity.row, 1))

    def box_of(self, entity: RenderEntity) -> tuple[float, float, float]:
        """The x and y from a body's place to the middle of its figure, and half of its height; all in tiles."""
        table, row, figure, (width, height) = self._table, entity.row, entity.figure, self._tile_size
        if figure is None or row < 0:
            return 0, 0, 0.5
        scale_x, scale_y, (x, y) = table["scale"].item(row, 0), table["scale"].item(row, 1), figure.middle
        if x or y:
            x *= -abs(scale_x) if x and self.is_mirrored(entity) else abs(scale_x)
            y *= -scale_y if table["flip_y"].item(row) else scale_y
        if angle := math.radians(table["angle"].item(row)):
            x, y = x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)
        return x / width, y / height - figure.stands / 2, abs(scale_y) * figure.size[1] / height / 2

    def is_visible(self, entity: RenderEntity) -> bool:
        """Does its source leave anything of it to see?"""
        return bool(self._table["visible"].item(entity.row) and self._table["tint"].item(entity.row, 3))
