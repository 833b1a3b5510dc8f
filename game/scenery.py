"""Turns a level into a tile map and the things that stand on it."""

import esper
import numpy as np

from rampfire.components import Position, Shadow, Sprite, Tile, TileMap
from rampfire.game.effects import Blaze, Light
from rampfire.game.rules.grid import Spot, grown
from rampfire.game.rules.level import Level, Room

TILE_PX = 16
FLOOR_LAYER, BOLT_LAYER = -1, 1

_TILES = {
    "rock": None,
    "floor": Tile("floor"),
    "slab": Tile("floor", frame=1),
    "cracked": Tile("floor", frame=2),
    "grass": Tile("grass"),
    "carpet": Tile("carpet"),
    "wall": Tile("wall"),
    "worn wall": Tile("wall", frame=1),
    "wall top": Tile("wall_top"),
}
_NUMBER = {name: number for number, name in enumerate(_TILES)}


def build(level: Level, seed: int) -> TileMap:
    """Create the map and its scenery in the current world. Its luck is its own, and never the rules'."""
    random = np.random.default_rng(abs(seed))
    floor = level.floor
    tiles = np.where(grown(floor), _NUMBER["wall top"], _NUMBER["rock"])
    # A wall shows its face where there is floor below it.
    faces = ~floor & np.roll(floor, 1, axis=0)
    tiles[faces] = random.choice([_NUMBER["wall"], _NUMBER["worn wall"]], faces.sum())
    tiles[floor] = random.choice(
        [_NUMBER[name] for name in ("floor", "slab", "cracked")], floor.sum(), p=(0.5, 0.45, 0.05)
    )

    y, x = np.indices(floor.shape)
    for room in level.rooms[:-1]:
        patch, bones = (Spot(*spot) for spot in random.choice(room.spots(), 2).tolist())
        tiles[floor & (np.hypot(x - patch.x, y - patch.y) < random.uniform(0.6, 2.6, floor.shape))] = _NUMBER["grass"]
        esper.create_entity(Position(*bones), Sprite("bones", layer=FLOOR_LAYER, remembered=True))
    throne = level.rooms[-1]
    tiles[throne.cells][1:-1, 2:-2] = _NUMBER["carpet"]

    for room in level.rooms:
        _hang_torches(room, faces)
    for spot in level.pillars:
        if spot in throne.spots():
            fire = (Blaze("hellfire"), Light("#c838e4", strength=0.4))
            esper.create_entity(Position(*spot), Sprite("brazier", remembered=True), Shadow(), *fire)
        else:
            esper.create_entity(Position(*spot), Sprite("pillar", remembered=True), Shadow())

    tile_map = TileMap(tiles, list(_TILES.values()))
    esper.create_entity(tile_map)
    return tile_map


def _hang_torches(room: Room, faces: np.ndarray) -> None:
    y = room.bottom + room.height
    for x in (room.left + 1, room.left + room.width - 2):
        if faces[y, x]:
            esper.create_entity(Position(x, y), Sprite("sconce", remembered=True), Blaze(), Light(flicker=0.12))
