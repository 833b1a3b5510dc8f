"""The floors below: rooms or caves, with their set pieces, pools, traps and torches."""

from collections.abc import Container
from itertools import product

import numpy as np
from numpy.typing import NDArray

from rampfire.game.rules.catalog import Floor, catalog
from rampfire.game.rules.grid import Mask, Spot, distances, grown, mask_of, spots_in
from rampfire.game.rules.state import SIGHT_TILES, Level
from rampfire.game.rules.terrain import TRAPS, WALKABLE, Terrain
from rampfire.game.rules.worlds.rooms import Ground, Marks, stamp
from rampfire.game.rules.worlds.shapes import farthest, largest_region, level_of, neighbor_sums, patches

# One room to each cell of this grid, so that rooms never touch.
CELLS_ACROSS, CELLS_UP = 3, 3
CELL_WIDTH, CELL_HEIGHT = 13, 11
SHAPE = (CELLS_UP * CELL_HEIGHT + 1, CELLS_ACROSS * CELL_WIDTH + 1)
CELLS = list(product(range(CELLS_ACROSS), range(CELLS_UP)))
EXTRA_CORRIDORS, SET_PIECES = 2, 2
LEAST_TILES, LEAST_WAY_TILES = 400, 24
TORCH_GAP_TILES = 6
Cell = tuple[int, int]


def dungeon(random: np.random.Generator, depth: int) -> tuple[Level, Marks]:
    """Everything that matters is put in one region, so every floor can be finished."""
    floor = catalog().floors[depth]
    while True:
        shuffled = [CELLS[it] for it in random.permutation(len(CELLS))]
        names = [floor.heart, *random.permutation(floor.rooms)[:SET_PIECES].tolist()]
        # The heart is in a corner, so that the way to it leads through the rest.
        corner = next(it for it in shuffled if 1 not in it)
        cells = [corner, *(it for it in shuffled if max(abs(it[0] - corner[0]), abs(it[1] - corner[1])) > 1)]
        terrain, marks, is_drawn = _laid_out(random, floor, dict(zip(cells, names, strict=False)))
        shares = {
            Terrain.GRASS: floor.grass,
            Terrain.WATER: floor.water,
            Terrain.OIL: floor.oil,
            Terrain.LAVA: floor.lava,
        }
        for kind, share in shares.items():
            terrain[(terrain == Terrain.FLOOR) & ~is_drawn & patches(random, SHAPE, share, 3)] = kind
        region = largest_region(WALKABLE[terrain])
        roomy = (terrain == Terrain.FLOOR) & (neighbor_sums(region) == 9) & ~is_drawn
        is_safe = distances(mask_of(SHAPE, *marks), np.ones(SHAPE, bool)) > 2 * (SIGHT_TILES + 2)
        goal = next(spot for spot, mark in marks.items() if mark == "fragment")
        from_goal = distances(mask_of(SHAPE, goal), region)
        starts = roomy & is_safe & (from_goal >= 2 * LEAST_WAY_TILES)
        if region.sum() >= LEAST_TILES and all(region[spot.cell] for spot in marks) and starts.any():
            break
    terrain[WALKABLE[terrain] & ~region] = Terrain.WALL

    start = farthest(from_goal, starts)
    spots = spots_in(roomy & ~grown(mask_of(SHAPE, start)))
    for index in random.permutation(len(spots))[: floor.traps]:
        terrain[spots[index].cell] = random.choice(np.flatnonzero(TRAPS))
    level = level_of(depth, terrain, start, next(iter(spots_in(terrain == Terrain.STAIRS)), None))
    level.fragment, level.torches = goal, _torches(random, level.terrain)
    return level, marks


def _laid_out(random: np.random.Generator, floor: Floor, set_pieces: dict[Cell, str]) -> tuple[Ground, Marks, Mask]:
    """Walls and floors, with the set pieces in their cells, and the tiles that those cover."""
    marks, is_drawn = Marks(), np.zeros(SHAPE, bool)
    terrain, centers = _rooms(random, set_pieces) if floor.layout == "rooms" else (_caves(random), {})
    for (x, y), name in set_pieces.items():
        centers[x, y] = Spot(x * CELL_WIDTH + CELL_WIDTH // 2, y * CELL_HEIGHT + CELL_HEIGHT // 2)
        own, covered = stamp(terrain, name, centers[x, y])
        marks, is_drawn = marks | own, is_drawn | covered
    if floor.layout == "rooms":
        _join(random, terrain, centers)
    return terrain, marks, is_drawn


def _rooms(random: np.random.Generator, taken: Container[Cell]) -> tuple[Ground, dict[Cell, Spot]]:
    terrain, centers = np.full(SHAPE, Terrain.WALL), {}
    for x, y in (it for it in CELLS if it not in taken):
        width, height = int(random.integers(6, CELL_WIDTH - 1)), int(random.integers(5, CELL_HEIGHT - 2))
        left = x * CELL_WIDTH + int(random.integers(1, CELL_WIDTH - width))
        bottom = y * CELL_HEIGHT + int(random.integers(1, CELL_HEIGHT - height - 1))
        room = terrain[bottom : bottom + height, left : left + width]
        room[:] = Terrain.FLOOR
        # A pillar stands a tile clear of the walls, so it can never block a way.
        if width >= 8 and height >= 7:
            room[1 :: height - 3, 1 :: width - 3] = Terrain.PILLAR
        centers[x, y] = Spot(left + width // 2, bottom + height // 2)
    return terrain, centers


def _join(random: np.random.Generator, terrain: Ground, centers: dict[Cell, Spot]) -> None:
    """Dig corridors between the rooms, with a door where one comes in."""
    inside, dug = terrain != Terrain.WALL, np.zeros(SHAPE, bool)
    for start, end in ((centers[one], centers[other]) for one, other in _links(random, list(centers))):
        dug[start.y, min(start.x, end.x) : max(start.x, end.x) + 1] = True
        dug[min(start.y, end.y) : max(start.y, end.y) + 1, end.x] = True
    terrain[dug & ~inside] = Terrain.FLOOR
    wall = terrain == Terrain.WALL
    is_narrow = (np.roll(wall, 1, 0) & np.roll(wall, -1, 0)) | (np.roll(wall, 1, 1) & np.roll(wall, -1, 1))
    for spot in spots_in(dug & ~inside & is_narrow & (neighbor_sums(inside) >= 2)):
        if all(terrain[other.cell] != Terrain.DOOR for other in spot.neighbors()):
            terrain[spot.cell] = Terrain.DOOR


def _links(random: np.random.Generator, cells: list[Cell]) -> list[tuple[Cell, Cell]]:
    """A random spanning tree of neighboring cells, and a few more links for loops."""
    pairs = [((x, y), other) for x, y in cells for other in ((x + 1, y), (x, y + 1)) if other in cells]
    spare = [pairs[index] for index in random.permutation(len(pairs))]
    joined, links = {cells[0]}, []
    while len(joined) < len(cells):
        link = next(link for link in spare if (link[0] in joined) != (link[1] in joined))
        spare.remove(link)
        links.append(link)
        joined.update(link)
    return links + spare[:EXTRA_CORRIDORS]


def _caves(random: np.random.Generator) -> Ground:
    rock = random.random(SHAPE) < 0.47
    for _ in range(4):
        rock = neighbor_sums(rock, 1) >= 5
    rock[[0, -1]] = rock[:, [0, -1]] = True
    return np.where(rock, Terrain.WALL, Terrain.FLOOR)


def _torches(random: np.random.Generator, terrain: NDArray[np.uint8]) -> list[Spot]:
    """Places for torches, on walls that face south over open floor."""
    is_open = WALKABLE[terrain] & (terrain != Terrain.DOOR)
    faces = (
        (terrain == Terrain.WALL) & np.roll(is_open, 1, 0) & np.roll(is_open, 2, 0) & ~grown(terrain == Terrain.DOOR)
    )
    spots, torches = spots_in(faces), list[Spot]()
    for index in random.permutation(len(spots)):
        if all(spots[index].steps_to(torch) >= TORCH_GAP_TILES for torch in torches):
            torches.append(spots[index])
    return torches
