"""What a tile can be. The numbers are in saves, so they never change."""

from enum import IntEnum

import numpy as np


class Terrain(IntEnum):
    WALL = 0
    FLOOR = 1
    DOOR = 2
    OPEN_DOOR = 3
    WATER = 4
    ICE = 5
    LAVA = 6
    GRASS = 7
    ASH = 8
    STAIRS = 9
    MEADOW = 10
    ROAD = 11
    TREE = 12
    MOUNTAIN = 13
    SEA = 14
    TOWN = 15
    PILLAR = 16


def _all_but(*kinds: Terrain) -> np.ndarray:
    return ~np.isin(list(Terrain), kinds)


_SOLID = (Terrain.WALL, Terrain.TREE, Terrain.MOUNTAIN, Terrain.PILLAR)
# Each is indexed by terrain.
WALKABLE = _all_but(*_SOLID, Terrain.LAVA, Terrain.SEA)
FLYABLE = _all_but(*_SOLID, Terrain.DOOR)
CLEAR = _all_but(Terrain.WALL, Terrain.MOUNTAIN, Terrain.DOOR)
