"""One game's state. Every field is saved, and nothing else is needed to go on."""

import hashlib
from dataclasses import dataclass, field
from random import Random
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from rampfire.game.rules.catalog import Floor, Item, Positive, Slot, Spell, catalog
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.cues import Cue
from rampfire.game.rules.grid import Mask, Spot, field_of_view
from rampfire.game.rules.plain import to_plain
from rampfire.game.rules.terrain import CLEAR

Outcome = Literal["won", "died", "playing"]
Gift = Literal["spell", "boon"]
SIGHT_TILES = 7
MAPPED, SEEN = 1, 2
FRAGMENTS = 5
HEALTH_PER_FRAGMENT = 8
ELITE_HEALTH = 2

Grid = NDArray[np.uint8]


@dataclass
class Stack:
    key: str
    count: Positive = 1

    @property
    def item(self) -> Item:
        return catalog().items[self.key]


@dataclass
class Container:
    kind: Literal["chest", "pile"]
    spot: Spot
    stacks: list[Stack]
    was_seen: bool = False
    was_opened: bool = False


@dataclass(eq=False)
class Level:
    """Grids are indexed [y, x], y up."""

    depth: int
    terrain: Grid
    known: Grid
    """The terrain as it was last seen."""
    explored: Grid
    """0, `MAPPED` or `SEEN`."""
    fire: Grid
    gas: Grid
    """Both in rounds left."""
    start: Spot
    stairs: Spot | None
    fragment: Spot | None = None
    torches: list[Spot] = field(default_factory=list)
    containers: list[Container] = field(default_factory=list)

    @property
    def floor(self) -> Floor:
        return catalog().floors[self.depth]

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot.y < self.terrain.shape[0] and 0 <= spot.x < self.terrain.shape[1]

    def container_at(self, spot: Spot) -> Container | None:
        return next((it for it in self.containers if it.spot == spot), None)


@dataclass(eq=False)
class Game:
    seed: int
    random: Random
    level: Level
    creatures: list[Creature]
    """The hero is the first, dead or alive."""
    pack: list[Stack]
    equipped: dict[Slot, str]
    cooldowns: dict[Spell, int] = field(default_factory=dict)
    turns: int = 0
    """The hero's."""
    rounds: int = 0
    """Everyone else's, which is fewer while she is hasted."""
    fragments: int = 0
    kills: int = 0
    last_id: int = 1
    has_met_boss: bool = False
    killer: str = ""
    boons: list[str] = field(default_factory=list)
    """All that she has chosen, her spells too."""
    owed: list[Gift] = field(default_factory=list)
    offer: list[str] = field(default_factory=list)
    """The boons to choose from, for the first of those that she is owed."""

    def __post_init__(self) -> None:
        self.cues: list[Cue] = []
        self.visible: Mask = np.zeros(self.level.terrain.shape, bool)
        """As of the last `look_around`."""

    @property
    def hero(self) -> Creature:
        return self.creatures[0]

    @property
    def spells(self) -> list[Spell]:
        """The spells that she knows."""
        return [spell for key in self.boons if (spell := catalog().boons[key].teaches)]

    @property
    def outcome(self) -> Outcome:
        return "died" if self.hero.health <= 0 else "won" if self.fragments == FRAGMENTS else "playing"

    def state_hash(self) -> str:
        return hashlib.sha256(msgspec.json.encode(to_plain(self))).hexdigest()[:16]

    def look_around(self) -> None:
        level = self.level
        clear = CLEAR[level.terrain]
        for creature in self.creatures:
            if creature.key == "wall":
                clear[creature.spot.cell] = False
        self.visible = field_of_view(clear, self.hero.spot, SIGHT_TILES)
        level.explored[self.visible] = SEEN
        np.copyto(level.known, level.terrain, where=self.visible)
        for container in level.containers:
            container.was_seen |= bool(self.visible[container.spot.cell])

    def creature_at(self, spot: Spot) -> Creature | None:
        return next((creature for creature in self.creatures if creature.fills(spot)), None)

    def foes_in_sight(self) -> list[Creature]:
        """The hero's, nearest first."""
        foes = [it for it in self.creatures if not it.is_friend and self.visible[it.spot.cell]]
        return sorted(foes, key=self.hero.steps_to)

    def worn(self, slot: Slot) -> Item | None:
        return catalog().items[self.equipped[slot]] if slot in self.equipped else None

    def spawn(self, key: str, spot: Spot, *, is_friend: bool = False, elite: str | None = None) -> Creature:
        self.last_id += 1
        health = catalog().creatures[key].health * (ELITE_HEALTH if elite else 1)
        self.creatures.append(Creature(self.last_id, key, spot, health, health, is_friend, elite))
        return self.creatures[-1]
