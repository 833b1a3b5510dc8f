"""The land under the dark sky: towns, their territories, the roads between them, and the barrow."""

import numpy as np
import tcod
from numpy.typing import NDArray

from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.grid import Mask, Spot, grown, mask_of, spots_in
from rampfire.game.rules.state import MAPPED, Level
from rampfire.game.rules.terrain import Terrain
from rampfire.game.rules.worlds.rooms import Marks, stamp
from rampfire.game.rules.worlds.shapes import level_of, patches

SHAPE = (55, 75)
TOWNS, TOWN_GAP_TILES, TERRITORY_TILES = 5, 21, 16


def overworld(random: np.random.Generator) -> tuple[Level, Marks]:
    y, x = np.indices(SHAPE)
    middle = Spot(SHAPE[1] // 2, SHAPE[0] // 2)
    outward = np.hypot((x - middle.x) / middle.x, (y - middle.y) / middle.y)
    terrain = np.full(SHAPE, Terrain.MEADOW)
    terrain[patches(random, SHAPE, 0.26, 2) & (random.random(SHAPE) < 0.85)] = Terrain.TREE
    terrain[patches(random, SHAPE, 0.08)] = Terrain.MOUNTAIN
    terrain[patches(random, SHAPE, 0.07, 6) | (outward + 0.12 * patches(random, SHAPE, 0.5) > 0.97)] = Terrain.SEA

    sites = [Spot(*site) for site in random.permutation(np.argwhere(outward < 0.72))[:, ::-1].tolist()]
    towns = [next(site for site in sites if site.steps_to(middle) <= 4)]
    for site in sites:
        if len(towns) < TOWNS and all(site.steps_to(town) >= TOWN_GAP_TILES for town in towns):
            towns.append(site)
    home = min(towns, key=lambda town: np.hypot(town.x - middle.x, town.y - middle.y))
    # At the far edge of the home's territory, so that she knows the way.
    terrain[mask_of(SHAPE, *towns)] = Terrain.TOWN
    near = spots_in((territories(terrain) == towns_of(terrain).index(home)) & (outward < 0.8))
    barrow = max(near, key=home.steps_to)

    terrain[grown(mask_of(SHAPE, *towns, barrow))] = Terrain.MEADOW
    marks, in_town = stamp(terrain, catalog().floors[0].heart, home)
    # A road crosses anything but a house, at a price, so every town and the barrow can always be reached.
    for place in (barrow, *towns):
        _lay_road(terrain, random, home, place, in_town)
    terrain[mask_of(SHAPE, *towns)], terrain[barrow.cell] = Terrain.TOWN, Terrain.STAIRS

    level = level_of(0, terrain, home, barrow)
    level.explored[territories(level.terrain) == towns_of(level.terrain).index(home)] = MAPPED
    level.known[:] = level.terrain * level.explored
    return level, marks


def towns_of(terrain: NDArray[np.uint8]) -> list[Spot]:
    return spots_in(terrain == Terrain.TOWN)


def territories(terrain: NDArray[np.uint8]) -> NDArray[np.intp]:
    """For each tile, the place in `towns_of` of the town that it belongs to, or -1."""
    y, x = np.indices(terrain.shape)
    gaps = np.array([np.hypot(x - town.x, y - town.y) for town in towns_of(terrain)])
    return np.where(gaps.min(axis=0) <= TERRITORY_TILES, gaps.argmin(axis=0), -1)


def _lay_road(terrain: NDArray[np.int_], random: np.random.Generator, start: Spot, end: Spot, in_town: Mask) -> None:
    costs = np.select([terrain == Terrain.ROAD, terrain == Terrain.MEADOW], [1, random.integers(3, 9, SHAPE)], 16)
    costs[in_town] = np.isin(terrain[in_town], (Terrain.STREET, Terrain.TOWN))
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=1, diagonal=0))
    finder.add_root(start.cell)
    terrain[mask_of(SHAPE, *(Spot(x, y) for y, x in finder.path_to(end.cell).tolist())) & ~in_town] = Terrain.ROAD
