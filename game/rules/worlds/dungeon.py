"""The floors below: rooms or caves, with their pools, grass and torches."""

import numpy as np
from numpy.typing import NDArray

from rampfire.game.rules.catalog import BOSS, catalog
from rampfire.game.rules.grid import Mask, Spot, distances, grown, mask_of, spots_in
from rampfire.game.rules.state import Level
from rampfire.game.rules.terrain import WALKABLE, Terrain
from rampfire.game.rules.worlds.shapes import farthest, largest_region, level_of, neighbor_sums, patches

# One room to each cell of this grid, so that rooms never touch.
CELLS_ACROSS, CELLS_UP = 4, 3
CELL_WIDTH, CELL_HEIGHT = 13, 11
SHAPE = (CELLS_UP * CELL_HEIGHT + 1, CELLS_ACROSS * CELL_WIDTH + 1)
EXTRA_CORRIDORS = 3
LEAST_TILES = 480
TORCH_GAP_TILES, LAIR_TILES = 6, 5.5
Cell = tuple[int, int]


def dungeon(random: np.random.Generator, depth: int) -> Level:
    """Everything that matters is put in one region, so every floor can be finished."""
    floor = catalog().floors[depth]
    region = np.zeros(SHAPE, bool)
    while region.sum() < LEAST_TILES:
        terrain = _rooms(random) if floor.layout == "rooms" else _caves(random)
        for kind, share in ((Terrain.GRASS, floor.grass), (Terrain.WATER, floor.water), (Terrain.LAVA, floor.lava)):
            terrain[(terrain == Terrain.FLOOR) & patches(random, SHAPE, share, 3)] = kind
        region = largest_region(WALKABLE[terrain])
    terrain[WALKABLE[terrain] & ~region] = Terrain.WALL

    roomy = (terrain == Terrain.FLOOR) & (neighbor_sums(region) == 9)
    start = farthest(distances(mask_of(SHAPE, _any_of(random, roomy)), region), roomy)
    from_start = distances(mask_of(SHAPE, start), region)
    goal = farthest(from_start, roomy)
    if floor.guardian == BOSS:
        level = level_of(depth, _with_lair(terrain, goal), start, None)
    else:
        stairs = farthest(np.minimum(from_start, 2 * distances(mask_of(SHAPE, goal), region).clip(0, 999)), roomy)
        terrain[stairs.cell] = Terrain.STAIRS
        level = level_of(depth, terrain, start, stairs)
    level.fragment, level.torches = goal, _torches(random, level.terrain)
    return level


def _rooms(random: np.random.Generator) -> NDArray[np.int_]:
    terrain, centers = np.full(SHAPE, Terrain.WALL), {}
    for y, x in np.ndindex(CELLS_UP, CELLS_ACROSS):
        width, height = int(random.integers(6, CELL_WIDTH - 1)), int(random.integers(5, CELL_HEIGHT - 2))
        left = x * CELL_WIDTH + int(random.integers(1, CELL_WIDTH - width))
        bottom = y * CELL_HEIGHT + int(random.integers(1, CELL_HEIGHT - height - 1))
        room = terrain[bottom : bottom + height, left : left + width]
        room[:] = Terrain.FLOOR
        # A pillar stands a tile clear of the walls, so it can never block a way.
        if width >= 8 and height >= 7:
            room[1 :: height - 3, 1 :: width - 3] = Terrain.PILLAR
        centers[x, y] = Spot(left + width // 2, bottom + height // 2)

    inside, dug = terrain != Terrain.WALL, np.zeros(SHAPE, bool)
    for start, end in ((centers[one], centers[other]) for one, other in _links(random, list(centers))):
        dug[start.y, min(start.x, end.x) : max(start.x, end.x) + 1] = True
        dug[min(start.y, end.y) : max(start.y, end.y) + 1, end.x] = True
    terrain[dug] = Terrain.FLOOR
    wall = terrain == Terrain.WALL
    is_narrow = (np.roll(wall, 1, 0) & np.roll(wall, -1, 0)) | (np.roll(wall, 1, 1) & np.roll(wall, -1, 1))
    for spot in spots_in(dug & ~inside & is_narrow & (neighbor_sums(inside) >= 2)):
        if all(terrain[other.cell] != Terrain.DOOR for other in spot.neighbors()):
            terrain[spot.cell] = Terrain.DOOR
    return terrain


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


def _caves(random: np.random.Generator) -> NDArray[np.int_]:
    rock = random.random(SHAPE) < 0.47
    for _ in range(4):
        rock = neighbor_sums(rock, 1) >= 5
    rock[[0, -1]] = rock[:, [0, -1]] = True
    return np.where(rock, Terrain.WALL, Terrain.FLOOR)


def _with_lair(terrain: NDArray[np.int_], middle: Spot) -> NDArray[np.int_]:
    y, x = np.indices(SHAPE)
    lair = np.hypot(x - middle.x, y - middle.y) <= LAIR_TILES
    lair[[0, -1]] = lair[:, [0, -1]] = False
    terrain[lair & (terrain != Terrain.WATER)] = Terrain.FLOOR
    return terrain


def _torches(random: np.random.Generator, terrain: NDArray[np.uint8]) -> list[Spot]:
    """On walls that face south over open floor."""
    is_open = WALKABLE[terrain] & (terrain != Terrain.DOOR)
    faces = (
        (terrain == Terrain.WALL) & np.roll(is_open, 1, 0) & np.roll(is_open, 2, 0) & ~grown(terrain == Terrain.DOOR)
    )
    spots, torches = spots_in(faces), list[Spot]()
    for index in random.permutation(len(spots)):
        if all(spots[index].steps_to(torch) >= TORCH_GAP_TILES for torch in torches):
            torches.append(spots[index])
    return torches


def _any_of(random: np.random.Generator, mask: Mask) -> Spot:
    spots = spots_in(mask)
    return spots[int(random.integers(len(spots)))]
