"""One game's state, and the changes that every rule is made of. Each change leaves a cue."""

import hashlib
import itertools
from random import Random
from typing import Any, Literal

import numpy as np

from rampfire.game.rules import cues, level
from rampfire.game.rules.creatures import BOSS, HERO, Creature, Element, bestiary
from rampfire.game.rules.grid import Mask, Spot, field_of_view, mask_of

Outcome = Literal["won", "died", "playing"]
SIGHT_TILES = 7
STATUS_TURNS = 4


class Game:
    def __init__(self, seed: int) -> None:
        self.seed, self.turns = seed, 0
        self.random = Random(seed)
        self.level = level.generate(self.random)
        self.creatures: dict[int, Creature] = {}
        self.items: dict[Spot, str] = {}
        self.cooldowns: dict[str, int] = {}
        self.cues: list[cues.Cue] = []
        self._ids = itertools.count(1)
        self.hero = self._spawn(HERO, self.level.rooms[0].center, is_friend=True)
        self.boss = self._spawn(BOSS, self.level.rooms[-1].center, is_friend=False)
        self._populate()
        self.visible = self.sight_from(self.hero.spot)
        self.explored = self.visible.copy()

    @property
    def outcome(self) -> Outcome:
        return "died" if self.hero.health <= 0 else "won" if self.boss.health <= 0 else "playing"

    def state_hash(self) -> str:
        state = (self.turns, self.creatures, self.items, self.cooldowns, self.random.getstate())
        return hashlib.sha256(repr(state).encode() + self.explored.tobytes()).hexdigest()[:16]

    def sight_from(self, spot: Spot) -> Mask:
        return field_of_view(self.level.floor, spot, SIGHT_TILES)

    def creature_at(self, spot: Spot) -> Creature | None:
        return next((creature for creature in self.creatures.values() if creature.spot == spot), None)

    def free_tiles(self) -> Mask:
        return self.level.walkable & ~mask_of(self.visible.shape, *(it.spot for it in self.creatures.values()))

    def free_spot_beside(self, spot: Spot, toward: Spot) -> Spot | None:
        free = self.free_tiles()
        spots = [other for other in spot.neighbors() if free[other.cell] and other not in self.items]
        return min(spots, key=toward.steps_to, default=None)

    def nearest_foe(self, creature: Creature) -> Creature | None:
        """Among those that it can see."""
        near = [
            other
            for other in self.creatures.values()
            if other.is_friend != creature.is_friend and creature.spot.steps_to(other.spot) <= SIGHT_TILES
        ]
        sight = self.sight_from(creature.spot) if near else self.visible
        seen = [other for other in near if sight[other.spot.cell]]
        return min(seen, key=lambda other: creature.spot.steps_to(other.spot), default=None)

    def tell(self, cue: type[cues.Cue], creature: Creature, *details: Any) -> None:
        self.cues.append(cue(creature.id, creature.species, creature.spot, *details))

    def move(self, creature: Creature, spot: Spot) -> None:
        creature.spot = spot
        if creature is self.hero:
            self.visible = self.sight_from(spot)
            self.explored |= self.visible
        self.tell(cues.Moved, creature)

    def strike(self, attacker: Creature, target: Creature) -> None:
        """The frozen are brittle."""
        self.tell(cues.Struck, attacker, target.spot)
        damage = attacker.species.damage + self.random.randint(-1, 1)
        self.change_health(target, -damage * (2 if "frost" in target.statuses else 1))

    def shoot(self, caster: Creature, target: Creature, element: Element) -> None:
        """Fire thaws and frost quenches, so a creature has one status at a time."""
        self.tell(cues.Shot, caster, target.spot, element)
        for other in list(target.statuses):
            self.end_status(target, other)
        target.statuses[element] = STATUS_TURNS
        self.tell(cues.StatusBegan, target, element)
        self.change_health(target, -1)

    def end_status(self, creature: Creature, element: Element) -> None:
        del creature.statuses[element]
        self.tell(cues.StatusEnded, creature, element)

    def change_health(self, creature: Creature, change: int) -> None:
        creature.health = min(max(creature.health + change, 0), creature.species.health)
        creature.is_awake = True
        self.tell(cues.HealthChanged, creature, change, creature.health)
        if creature.health == 0:
            self.remove(creature)

    def remove(self, creature: Creature) -> None:
        del self.creatures[creature.id]
        self.tell(cues.Died, creature)

    def summon(self, key: str, spot: Spot, *, is_friend: bool) -> None:
        self.tell(cues.Summoned, self._spawn(key, spot, is_friend=is_friend))

    def _spawn(self, key: str, spot: Spot, *, is_friend: bool) -> Creature:
        species = bestiary()[key]
        creature = Creature(next(self._ids), species, spot, species.health, is_friend)
        self.creatures[creature.id] = creature
        return creature

    def _populate(self) -> None:
        rooms = self.level.rooms[1:-1]
        for number, (room, depth) in enumerate(zip(rooms, np.linspace(0.2, 1, len(rooms)), strict=True)):
            spots = self.random.sample([spot for spot in room.spots() if self.level.walkable[spot.cell]], 6)
            roaming = [it.key for it in bestiary().values() if it.depth is not None and it.depth <= depth]
            for _ in range(self.random.randint(2, 3)):
                self._spawn(self.random.choice(roaming), spots.pop(), is_friend=False)
            self.items[spots.pop()] = "potion" if number else "scroll"
