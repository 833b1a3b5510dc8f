"""Generates the barrow: rooms joined by corridors, with the throne room farthest from the start."""

from dataclasses import dataclass
from random import Random

import numpy as np

from rampfire.game.rules.grid import Mask, Spot, distances, mask_of

# One room to each cell of this grid, so that rooms never touch.
CELLS_ACROSS, CELLS_UP = 4, 3
CELL_WIDTH, CELL_HEIGHT = 13, 11
EXTRA_CORRIDORS = 3


@dataclass(frozen=True)
class Room:
    left: int
    bottom: int
    width: int
    height: int

    @property
    def center(self) -> Spot:
        return Spot(self.left + self.width // 2, self.bottom + self.height // 2)

    @property
    def cells(self) -> tuple[slice, slice]:
        return np.s_[self.bottom : self.bottom + self.height, self.left : self.left + self.width]

    def spots(self) -> list[Spot]:
        return [Spot(self.left + x, self.bottom + y) for y in range(self.height) for x in range(self.width)]


@dataclass(frozen=True)
class Level:
    floor: Mask
    pillars: list[Spot]
    walkable: Mask
    rooms: list[Room]
    """From the start to the throne room, by walking distance."""


def generate(random: Random) -> Level:
    rooms = {(x, y): _room(random, x, y) for y in range(CELLS_UP) for x in range(CELLS_ACROSS)}
    floor = np.zeros((CELLS_UP * CELL_HEIGHT + 1, CELLS_ACROSS * CELL_WIDTH + 1), bool)
    for room in rooms.values():
        floor[room.cells] = True
    for one, other in _links(random, list(rooms)):
        _dig(floor, rooms[one].center, rooms[other].center)

    start = rooms[0, random.randrange(CELLS_UP)]
    cost = distances(mask_of(floor.shape, start.center), floor)
    by_distance = sorted(rooms.values(), key=lambda room: int(cost[room.center.cell]))
    # A pillar stands a tile clear of the walls, so it can never block a way.
    pillars = [
        Spot(x, y)
        for room in by_distance
        if room.width >= 7 and room.height >= 6
        for x in (room.left + 1, room.left + room.width - 2)
        for y in (room.bottom + 1, room.bottom + room.height - 2)
    ]
    return Level(floor, pillars, floor & ~mask_of(floor.shape, *pillars), by_distance)


def _room(random: Random, cell_x: int, cell_y: int) -> Room:
    width, height = random.randint(6, CELL_WIDTH - 2), random.randint(5, CELL_HEIGHT - 3)
    left = cell_x * CELL_WIDTH + random.randint(1, CELL_WIDTH - width - 1)
    bottom = cell_y * CELL_HEIGHT + random.randint(1, CELL_HEIGHT - height - 2)
    return Room(left, bottom, width, height)


def _links(random: Random, cells: list[tuple[int, int]]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """A random spanning tree of neighboring cells, and a few more links for loops."""
    spare = [((x, y), other) for x, y in cells for other in ((x + 1, y), (x, y + 1)) if other in cells]
    random.shuffle(spare)
    joined, links = {cells[0]}, []
    while len(joined) < len(cells):
        link = next(link for link in spare if (link[0] in joined) != (link[1] in joined))
        spare.remove(link)
        links.append(link)
        joined.update(link)
    return links + spare[:EXTRA_CORRIDORS]


def _dig(floor: Mask, start: Spot, end: Spot) -> None:
    floor[start.y, min(start.x, end.x) : max(start.x, end.x) + 1] = True
    floor[min(start.y, end.y) : max(start.y, end.y) + 1, end.x] = True
