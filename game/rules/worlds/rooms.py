"""Stamps the rooms that are drawn by hand onto a level."""

import numpy as np
from numpy.typing import NDArray

from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.grid import Mask, Spot
from rampfire.game.rules.terrain import Terrain

Ground = NDArray[np.int_]
Marks = dict[Spot, str]
"""What is to stand on a tile: "chest", "fragment", any "monster" of the floor, or one creature by its key."""

TERRAIN = {
    "#": Terrain.WALL, ".": Terrain.FLOOR, "+": Terrain.DOOR, "~": Terrain.WATER, "_": Terrain.ICE, "!": Terrain.LAVA,
    '"': Terrain.GRASS, ">": Terrain.STAIRS, ",": Terrain.MEADOW, "T": Terrain.TOWN, "I": Terrain.PILLAR,
    "%": Terrain.OIL, "V": Terrain.VENT, "^": Terrain.FIRE_TRAP, "&": Terrain.GAS_TRAP, "x": Terrain.FROST_TRAP,
    "=": Terrain.STREET, "H": Terrain.HOUSE, "-": Terrain.BOARDS, "O": Terrain.FURNITURE, ":": Terrain.CARPET,
    "*": Terrain.LAMP,
}  # fmt: skip
MARKS = {"$": "chest", "F": "fragment", "m": "monster"}


def stamp(terrain: Ground, name: str, center: Spot) -> tuple[Marks, Mask]:
    """Draw a room, moved as far as it must be to lie inside the level. Returns its marks, and the tiles it covers."""
    room = catalog().rooms[name]
    rows, meanings = room.plan.split()[::-1], {**MARKS, **room.creatures}
    left = min(max(center.x - len(rows[0]) // 2, 1), terrain.shape[1] - len(rows[0]) - 1)
    bottom = min(max(center.y - len(rows) // 2, 1), len(terrain) - len(rows) - 1)
    marks, covered = Marks(), np.zeros(terrain.shape, bool)
    for y, row in enumerate(rows, bottom):
        for x, sign in ((x, sign) for x, sign in enumerate(row, left) if sign != "?"):
            terrain[y, x], covered[y, x] = TERRAIN[room.ground if sign in meanings else sign], True
            if sign in meanings:
                marks[Spot(x, y)] = meanings[sign]
    return marks, covered
