"""The level as the player knows it: the map, its fire and gas, and all that stands on it but creatures."""

from collections.abc import Iterator

import esper
import numpy as np

from rampfire.components import FogStyle, Gas, GroundFire, Light, Position, Shadow, Sprite, TileLayer, TileMap
from rampfire.game.effects import Bobbing, Sparkles
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import Terrain
from rampfire.game.show.dressing import DOORS, FLOOR_LAYER, Dressing
from rampfire.game.show.themes import THEMES, TRODDEN, VALE, ground_of, props_of

TILE_PX = 16
Loot = tuple[Spot, str, str | None, int]
"""Its place, image, ramp and frame."""


class Scenery:
    def __init__(self, game: Game) -> None:
        level, theme, shape = game.level, THEMES[game.level.floor.theme], game.level.terrain.shape
        self._game, self._level, self._dressing = game, level, Dressing(level, game.seed)
        self._shown = level.known.copy()
        """The known terrain, less the changes whose causes are still to be shown."""
        self._props = TileLayer(np.zeros(shape, int), {0: None, **props_of(theme)})
        self._roofs = [self._dressing.roofs()] if theme is VALE else []
        self.map = TileMap(
            np.zeros(shape, int),
            ground_of(theme),
            game.visible.copy(),
            level.explored > 0,
            ambient=theme.ambient,
            fog=FogStyle(remembered=theme.remembered),
            layers=[self._props, *self._roofs],
        )
        self._fire, self._gas = GroundFire(np.zeros(shape)), Gas(np.zeros(shape))
        esper.create_entity(self.map, self._fire, self._gas)
        for components in self._dressing.fixtures():
            esper.create_entity(*components)
        self._loot: dict[Loot, int] = {}
        self.show_sight()
        self.show_changes()

    def show_sight(self) -> None:
        """What she sees by moving shows at once, as do doors. New ice waits for its bolt, and loot for its death."""
        level, game = self._level, self._game
        np.copyto(self._shown, level.known, where=~self.map.visible | DOORS[level.known])
        self.map.visible[:], self.map.explored[:] = game.visible, level.explored > 0
        underfoot = level.terrain[game.hero.spot.cell]
        for roofs in self._roofs:
            roofs.visible = not (underfoot == Terrain.BOARDS or DOORS[underfoot])
        self._show_tiles()

    def show_changes(self) -> None:
        """All that the turn did, once its causes have been shown."""
        self.show_ground()
        wanted = dict.fromkeys(self._known_loot())
        for loot in [it for it in self._loot if it not in wanted]:
            esper.delete_entity(self._loot.pop(loot), immediate=True)
        self._loot |= {it: _create(*it) for it in wanted if it not in self._loot}

    def show_ground(self) -> None:
        level = self._level
        self._shown[:] = level.known
        self._show_tiles()
        self._fire.density[:], self._gas.density[:] = np.minimum(level.fire / 2, 1), np.minimum(level.gas / 3, 1)

    def _show_tiles(self) -> None:
        tiles, game = self.map.tiles, self._game
        tiles[:] = self._dressing.ground(self._shown)
        # Or a rat would be lost in it.
        for cell in (it.spot.cell for it in game.creatures if game.visible[it.spot.cell] and game.level is self._level):
            tiles[cell] = TRODDEN if tiles[cell] == Terrain.GRASS else tiles[cell]
        self._props.tiles[:] = self._dressing.props(self._shown, self.map.explored)

    def _known_loot(self) -> Iterator[Loot]:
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


def _create(spot: Spot, image: str, ramp: str | None, frame: int) -> int:
    is_fragment, seed = image == "fragment", spot.x * 1000 + spot.y
    glory = [Light("#ffc850", 6, 0.8, flicker=0.2), Sparkles(count=6), Bobbing()]
    extras = glory if is_fragment else [Sparkles(count=2)] * (frame == 0)
    sprite = Sprite(image, ramp=ramp, frame=frame, layer=0 if is_fragment else FLOOR_LAYER, remembered=True, seed=seed)
    return esper.create_entity(Position(*spot), sprite, Shadow(), *extras)
