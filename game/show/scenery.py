"""The level as the player knows it: the map, its fire and gas, and all that stands on it but creatures."""

from collections.abc import Iterable, Iterator

import esper
import numpy as np

from rampfire.components import Gas, GroundFire, Light, Position, Shadow, Sprite, TileMap
from rampfire.game.effects import Blaze, Bobbing, Sparkles
from rampfire.game.rules.grid import Spot, spots_in
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import Terrain
from rampfire.game.show.themes import THEMES, WALL_TOP, palette_of

TILE_PX = 16
FLOOR_LAYER = -1
_STANDING = {Terrain.DOOR: "door", Terrain.OPEN_DOOR: "open_door", Terrain.PILLAR: "pillar", Terrain.TOWN: "town"}
_HOUSES = ((-1, 1), (0, 1), (1, 1), (-1, 0), (-1, -1), (1, -1))
Prop = tuple[Spot, str, str | None, int]
"""Its place, image, ramp and frame."""


class Scenery:
    def __init__(self, game: Game) -> None:
        self._game, self._level = game, game.level
        level, self._theme = game.level, THEMES[game.level.floor.theme]
        visible, explored, tiles = game.visible.copy(), level.explored > 0, np.zeros(level.terrain.shape, int)
        self.map = TileMap(tiles, palette_of(self._theme), visible, explored, ambient=self._theme.ambient)
        self._fire, self._gas = GroundFire(np.zeros(tiles.shape)), Gas(np.zeros(tiles.shape))
        esper.create_entity(self.map, self._fire, self._gas)
        self._props: dict[Prop, int] = {}
        for spot in level.torches:
            self._add_torch(spot)
        self.show_sight()
        self.show_changes()

    def show_sight(self) -> None:
        """What she sees by moving shows at once. New ice waits for its bolt, and loot for its death."""
        level, tiles = self._level, self.map.tiles
        known = level.known.astype(int)
        known[(level.terrain == Terrain.WALL) & (np.roll(level.terrain, 1, axis=0) == Terrain.WALL)] = WALL_TOP
        np.copyto(tiles, known, where=(known != Terrain.ICE) | (tiles != Terrain.WATER))
        self.map.visible[:], self.map.explored[:] = self._game.visible, level.explored > 0
        self._show_props(prop for prop in self._props if prop[1] not in _STANDING.values())

    def show_changes(self) -> None:
        """All that the turn did, once its causes have been shown."""
        self.show_ground()
        self._show_props(self._loot())

    def show_ground(self) -> None:
        level = self._level
        self.map.tiles[level.known == Terrain.ICE] = Terrain.ICE
        self._fire.density[:], self._gas.density[:] = np.minimum(level.fire / 2, 1), np.minimum(level.gas / 3, 1)

    def _show_props(self, loot: Iterable[Prop]) -> None:
        wanted = dict.fromkeys([*self._standing(), *loot])
        for prop in [prop for prop in self._props if prop not in wanted]:
            esper.delete_entity(self._props.pop(prop), immediate=True)
        for prop in wanted:
            if prop not in self._props:
                self._props[prop] = self._create(*prop)

    def _standing(self) -> Iterator[Prop]:
        level = self._level
        for terrain, image in _STANDING.items():
            for spot in spots_in((level.known == terrain) & (level.explored > 0)):
                ramp = "vale_dark" if image == "town" and spot != level.start else None
                houses = [spot.moved(dx, dy) for dx, dy in _HOUSES] * (image == "town")
                for place in (spot, *(it for it in houses if level.terrain[it.cell] == Terrain.MEADOW)):
                    yield place, image, ramp, 0

    def _loot(self) -> Iterator[Prop]:
        level = self._level
        for it in (container for container in level.containers if container.was_seen):
            if it.kind == "chest":
                yield it.spot, "chest", None, int(it.was_opened)
            elif len(it.stacks) == 1:
                yield it.spot, it.stacks[0].item.sprite, it.stacks[0].item.ramp, 0
            else:
                yield it.spot, "sack", None, 0
        if level.fragment:
            yield level.fragment, "fragment", None, 0

    def _create(self, spot: Spot, image: str, ramp: str | None, frame: int) -> int:
        seed, layer = spot.x * 1000 + spot.y, 0 if image in ("pillar", "fragment") else FLOOR_LAYER
        extras = [] if "door" in image or image == "town" else [Shadow()]
        glory = [Light("#ffc850", 6, 1.5, flicker=0.2), Sparkles(count=6), Bobbing()] * (image == "fragment")
        glints = [Sparkles(count=2)] * (image not in _STANDING.values() and frame == 0 and not glory)
        sprite = Sprite(image, ramp=ramp, frame=frame, layer=layer, remembered=True, seed=seed)
        return esper.create_entity(Position(*spot), sprite, *extras, *glory, *glints)

    def _add_torch(self, spot: Spot) -> None:
        theme, seed = self._theme, spot.x * 1000 + spot.y
        if self._level.floor.layout == "overworld":
            esper.create_entity(Position(*spot), Light("#ffa040", 7, 1.5, flicker=0.15))
        else:
            light = Light(theme.torch, 6.5, 1.5, flicker=0.25, offset=(0, -0.7))
            esper.create_entity(
                Position(*spot), Sprite("sconce", remembered=True, seed=seed), Blaze(theme.flame), light
            )
