import numpy as np

from rampfire.components import Tile, TileMap

PLAN = """
####################
###....####.....####
##.......#.......LL#
#................LL#
#.....#...........##
#..................#
#,,................#
#,,,.~~............#
##,,~~~~~.....##..##
###,~~~~~~...#######
#####~~~~..#########
####################
"""
FLOOR, WALL, WATER, LAVA, GRASS = range(5)
PALETTE = [
    Tile("floor", ramp="flagstone", scatter="pebbles"),
    Tile("wall", ramp="crag", opaque=True, raised=True, edges="organic"),
    Tile("water", edges="organic"),
    Tile("lava", edges="organic", light="#ff6020"),
    Tile("meadow", edges="organic", tall_grass=True),
]


def make_cave():
    tiles = np.array([[".#~L,".index(mark) for mark in row] for row in PLAN.split()])
    return TileMap(tiles, PALETTE, ambient="#7078a0")
