"""What a level's plan implies but its rules do not hold: which way doors face, hangings, hamlets, roofs and lamps."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Light, Position, Shadow, Sprite, Tile, TileLayer
from rampfire.game.effects import Blaze
from rampfire.game.rules.grid import Mask, Spot, grown, mask_of, spots_in
from rampfire.game.rules.state import Grid, Level
from rampfire.game.rules.terrain import CLEAR, Terrain
from rampfire.game.show.themes import DARK_HOUSE, DOOR_TURNED, HANGING, MOSAIC, THEMES, VALE, props_of

FLOOR_LAYER = -1
HANGING_SHARE = 0.3
HOUSE_ROWS = 4
DOORS = np.isin(list(Terrain), (Terrain.DOOR, Terrain.OPEN_DOOR))
_HAMLET = ((-1, 1), (0, 1), (1, 1), (-1, -1), (1, -1))


class Dressing:
    def __init__(self, level: Level, seed: int) -> None:
        self._level, self._theme, terrain = level, THEMES[level.floor.theme], level.terrain
        self._has_prop = np.isin(list(Terrain), list(props_of(self._theme)))
        self._has_prop[Terrain.STAIRS] = self._theme is not VALE
        walls = np.isin(terrain, (Terrain.WALL, Terrain.HOUSE))
        self._is_turned = _north_of(walls) & _south_of(walls)
        self._is_paved = grown(terrain == Terrain.STREET)
        hamlets = spots_in((terrain == Terrain.TOWN) & ~self._is_paved)
        self._is_hamlet = mask_of(terrain.shape, *(it.moved(*step) for it in hamlets for step in _HAMLET))
        self._is_hamlet &= ~mask_of(terrain.shape, *(it.spot for it in level.containers if it.kind == "chest"))
        self._mosaic = np.zeros(terrain.shape, int)
        for x, y in spots_in((terrain == Terrain.TOWN) & self._is_paved & mask_of(terrain.shape, level.start)):
            self._mosaic[y - 1 : y + 2, x - 1 : x + 2] = MOSAIC + np.arange(9).reshape(3, 3)
        luck = np.random.default_rng([seed % 2**64, level.depth]).random(terrain.shape)
        is_face = (terrain == Terrain.WALL) & _south_of(CLEAR[terrain] & ~DOORS[terrain])
        self._is_hung = is_face & (luck < HANGING_SHARE) & ~mask_of(terrain.shape, *level.torches)
        if self._theme.is_cave:
            # A ragged wall draws back from its corners, where a hanging would float.
            self._is_hung &= np.roll(is_face, 1, 1) & np.roll(is_face, -1, 1)

    def ground(self, known: Grid) -> NDArray[np.int_]:
        return np.where(known == Terrain.TOWN, np.where(self._is_paved, Terrain.STREET, Terrain.ROAD), known)

    def props(self, known: Grid, explored: Mask) -> NDArray[np.int_]:
        """0 where there is none. A hanging would betray the room that it faces, so it waits until that is known."""
        props = np.where(self._has_prop[known], known, self._mosaic)
        props[DOORS[known] & self._is_turned] += DOOR_TURNED - Terrain.DOOR
        props[self._is_hamlet & (known == Terrain.MEADOW)] = DARK_HOUSE
        props[self._is_hung & _south_of(explored)] = HANGING
        return props * explored

    def roofs(self) -> TileLayer:
        """Each stands on the middle of its house's front wall. An older run may have a door at the back."""
        terrain = self._level.terrain
        is_door, is_inside = DOORS[terrain], terrain == Terrain.BOARDS
        tiles = (is_door & _north_of(is_inside)) + 2 * np.roll(is_door & _south_of(is_inside), 1 - HOUSE_ROWS, 0)
        palette = [Tile(image, anchor="feet", offset=(0, 10)) for image in ("roof", "roof_with_gap")]
        return TileLayer(tiles, [None, *palette], above=True)

    def fixtures(self) -> Iterator[tuple[object, ...]]:
        """The components of each thing that never changes, and burns or is wider than a tile."""
        level, theme = self._level, self._theme
        for spot in spots_in(level.terrain == Terrain.LAMP):
            light = Light(theme.torch, 5.5, 0.9, flicker=0.15)
            if theme is VALE:
                yield *_fixed(spot, "street_lamp"), light, Shadow()
            else:
                yield *_fixed(spot, "fire_bowl", f"{theme.art}_props"), light, Shadow(), Blaze(theme.flame)
        if theme is not VALE:
            for spot in level.torches:
                light = Light(theme.torch, 6.5, 1.3, flicker=0.25, offset=(0, -0.7))
                yield *_fixed(spot, "sconce"), light, Blaze(theme.flame)
            return
        for spot in spots_in(level.terrain == Terrain.STAIRS):
            yield *_fixed(spot, "barrow", layer=FLOOR_LAYER), Light("#ffb050", 3, 0.9, flicker=0.2)
        if not self._is_paved[level.start.cell]:
            yield Position(*level.start), Light(theme.torch, 7, 1.3, flicker=0.15)


def _fixed(spot: Spot, image: str, ramp: str | None = None, layer: int = 0) -> tuple[Position, Sprite]:
    seed = spot.x * 1000 + spot.y
    return Position(*spot), Sprite(image, ramp=ramp, layer=layer, anchor="feet", remembered=True, seed=seed)


def _north_of(mask: Mask) -> Mask:
    """For each tile, what the mask says of the one north of it."""
    return np.roll(mask, -1, 0)


def _south_of(mask: Mask) -> Mask:
    return np.roll(mask, 1, 0)
