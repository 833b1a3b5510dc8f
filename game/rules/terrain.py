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
    OIL = 17
    VENT = 18
    FIRE_TRAP = 19
    GAS_TRAP = 20
    FROST_TRAP = 21
    SPENT_TRAP = 22
    STREET = 23
    HOUSE = 24
    BOARDS = 25
    FURNITURE = 26
    CARPET = 27
    LAMP = 28


def _all_but(*kinds: Terrain) -> np.ndarray:
    return ~np.isin(list(Terrain), kinds)


_SOLID = (Terrain.WALL, Terrain.TREE, Terrain.MOUNTAIN, Terrain.PILLAR, Terrain.HOUSE, Terrain.FURNITURE, Terrain.LAMP)
# Each is indexed by terrain.
WALKABLE = _all_but(*_SOLID, Terrain.LAVA, Terrain.SEA)
FLYABLE = _all_but(*_SOLID, Terrain.DOOR)
CLEAR = _all_but(Terrain.WALL, Terrain.MOUNTAIN, Terrain.DOOR, Terrain.HOUSE)
TRAPS = ~_all_but(Terrain.FIRE_TRAP, Terrain.GAS_TRAP, Terrain.FROST_TRAP)
