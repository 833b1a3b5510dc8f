"""The room's map, and who stands where in it."""

import dataclasses
from collections.abc import Iterable
from contextlib import suppress
from copy import copy

import esper
import numpy as np

from rampfire.components import Effect, Light, Position, Shadow, Sprite, Tile, TileMap, cues
from rampfire.tools.cue_room.parts import parts_of

WIDTH_TILES, HEIGHT_TILES = 13, 9
USUAL_FOES = 3
FOES_FROM_COLUMN = 5
"""The caster stands to the left of this column, and the foes from it on."""
_FOE_TILES = ((6, 4), (7, 2), (7, 5), *((x, y) for x in (5, 6, 8) for y in (1, 3, 6)))
MOST_FOES = len(_FOE_TILES)


@dataclasses.dataclass(frozen=True)
class Room:
    """The room in which cues are tested and previewed: the entities and the tiles that a cue can be made from."""

    foes: tuple[int, ...] = tuple(range(2, 2 + USUAL_FOES))
    """The entities of the foes."""
    caster: int = 1
    """The entity of the caster."""
    caster_tile: tuple[int, int] = (3, 4)
    """Where the caster stands."""
    free_tile: tuple[int, int] = (10, 3)
    """A tile where nobody stands."""

    @property
    def foe_tiles(self) -> tuple[tuple[int, int], ...]:
        """Where each of the foes stands."""
        return _FOE_TILES[: len(self.foes)]

    @property
    def shape(self) -> tuple[tuple[int, int], ...]:
        """A cone of tiles, from the caster over the foes."""
        x, y = self.caster_tile
        return tuple((x + far, y + aside) for far in range(1, 6) for aside in range(-3, 4) if abs(aside) <= 0.6 * far)

    def furnish(self, sprite: Sprite, worn: Iterable[Effect] = ()) -> TileMap:
        """Fill a new or cleared world. Everyone looks like `sprite`, and the caster has `worn` on."""
        torch = Light("#ffe0b0", 6)
        esper.create_entity(Position(*self.caster_tile), dataclasses.replace(sprite), Shadow(), torch, *map(copy, worn))
        for tile in self.foe_tiles:
            esper.create_entity(Position(*tile), dataclasses.replace(sprite, flip_x=True), Shadow())
        tiles = np.pad(np.zeros((HEIGHT_TILES - 2, WIDTH_TILES - 2), int), 1, constant_values=1)
        tiles[5:7, 9] = 1
        level = TileMap(tiles, [Tile("floor"), Tile("wall", opaque=True, raised=True)], ambient="#8890b0")
        level.explored[:] = True
        esper.create_entity(level)
        return level


def set_up_for(cue: cues.Cue) -> None:
    """Put on each entity the effects that the cue says it loses."""
    for part in parts_of(cue):
        if isinstance(part, cues.Lose) and esper.entity_exists(part.entity):
            with suppress(TypeError):  # one that needs arguments cannot be made
                esper.add_component(part.entity, part.kind())


def follow_rules_of(cue: cues.Cue) -> None:
    """Change the world as the cue reports, which in a game the rules have done before it is played."""
    for part in parts_of(cue):
        match part:
            case cues.Gain(entity, effect) if esper.entity_exists(entity):
                esper.add_component(entity, copy(effect))
            case cues.Lose(entity, kind) if esper.entity_exists(entity) and esper.has_component(entity, kind):
                esper.remove_component(entity, kind)
            case cues.Step(entity, (x, y)) if esper.entity_exists(entity):
                esper.add_component(entity, Position(x, y))
