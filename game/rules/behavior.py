"""What creatures do with their turns."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rampfire.game.rules import threats
from rampfire.game.rules.combat import can_enter, room_beside, strike, summon
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.elements import has_line, shoot
from rampfire.game.rules.grid import Spot, distances, mask_of
from rampfire.game.rules.movement import move
from rampfire.game.rules.state import Game
from rampfire.game.rules.statuses import afflict, relieve
from rampfire.game.rules.terrain import WALKABLE, Terrain

RANGE_TILES, KEEPS_AWAY_TILES, WAKING_TILES, CALLING_TILES = 6, 3, 5, 5
WAKING_CHANCE, FLITTING_CHANCE, BACKING_CHANCE, ATTACK_CHANCE = 0.3, 0.4, 0.6, 0.75
STROLLING_CHANCE, STROLLED = 0.3, (Terrain.STREET, Terrain.BOARDS)
MOST_FOLLOWERS = 3
# The cost of a straight step is 2.
GIVES_UP_COST = 36


class Round:
    """All creatures of one round share one map of the way to the hero."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def act(self, creature: Creature) -> None:
        game, behavior = self._game, creature.species.behavior
        creature.reloading = max(creature.reloading - 1, 0)
        if creature.threat:
            threats.go_on(game, creature)
            return
        if creature.species.is_townsfolk and game.random.random() < STROLLING_CHANCE:
            spot = room_beside(game, creature.key, creature.spot)
            self._walk(creature, spot if spot and game.level.terrain[spot.cell] in STROLLED else None)
        if behavior in ("inert", "townsfolk") or not (creature.is_alert or self._notices(creature)):
            return
        foe = self._foe_of(creature)
        steps = creature.steps_to(foe) if foe else 0
        is_astray = "confused" in creature.statuses and game.random.random() < 0.5
        if is_astray or (behavior == "flitter" and steps != 1 and game.random.random() < FLITTING_CHANCE):
            self._walk(creature, room_beside(game, creature.key, creature.spot))
        elif foe and creature.reloading == 0 and self._uses_power(creature, foe):
            creature.reloading = creature.phase.reload
        elif behavior == "turret" or (foe and self._backs_away(creature, foe)):
            return
        elif foe and steps == 1:
            strike(game, creature, foe)
        elif foe and foe is not game.hero:
            self._walk(creature, self._best_step(creature, foe.spot.squared_to))
        elif not (foe and behavior in ("archer", "caster", "summoner") and steps <= RANGE_TILES):
            self._seek_hero(creature)

    def stir(self, sleeper: Creature) -> None:
        game = self._game
        if (
            self._sees_hero(sleeper)
            and sleeper.spot.steps_to(game.hero.spot) <= WAKING_TILES
            and game.random.random() < WAKING_CHANCE
        ):
            relieve(game, sleeper, "asleep")

    @cached_property
    def _costs(self) -> NDArray[np.int32]:
        terrain = self._game.level.terrain
        return distances(mask_of(terrain.shape, self._game.hero.spot), WALKABLE[terrain])

    def _sees_hero(self, creature: Creature) -> bool:
        """Can the creature see her? Sight is symmetric, so her own field of view tells."""
        return bool(self._game.visible[creature.spot.cell]) and "invisible" not in self._game.hero.statuses

    def _notices(self, creature: Creature) -> bool:
        """If a creature sees her, alert it, its pack and any near who are awake.

        That takes its turn, so it is false.
        """
        if self._sees_hero(creature):
            for other in self._game.creatures:
                is_packmate = creature.species.behavior == "pack" and other.key == creature.key
                hears = is_packmate or "asleep" not in other.statuses
                if hears and other.spot.steps_to(creature.spot) <= CALLING_TILES:
                    other.is_alert = True
                    relieve(self._game, other, "asleep")
        return False

    def _foe_of(self, creature: Creature) -> Creature | None:
        game = self._game
        if creature.is_friend:
            foes = [it for it in game.foes_in_sight() if it.is_alert and has_line(game, creature.spot, it.spot)]
        else:
            foes = [game.hero] if self._sees_hero(creature) else []
            friends = (it for it in game.creatures[1:] if it.is_friend and not it.species.is_townsfolk)
            foes += [it for it in friends if it.steps_to(creature) == 1]
        return min(foes, key=creature.steps_to, default=None)

    def _uses_power(self, creature: Creature, foe: Creature) -> bool:
        game, phase = self._game, creature.phase
        if creature.spot.steps_to(foe.spot) > RANGE_TILES or (phase.bolt == "web" and "rooted" in foe.statuses):
            return False
        if phase.attacks and game.random.random() < ATTACK_CHANCE and threats.wind_up(game, creature, foe):
            return True
        followers = sum(it.key == phase.summons and it.is_alert for it in game.creatures)
        calls, steps = phase.summons if followers < MOST_FOLLOWERS else None, 1 + creature.species.bulk
        spot = room_beside(game, calls, creature.spot, steps) if calls else None
        if phase.summons and spot:
            summon(game, creature, phase.summons, spot)
        if phase.gains:
            allies = (it for it in game.foes_in_sight() if it.is_alert and phase.gains not in it.statuses)
            afflict(game, creature if creature.species.behavior != "caster" else next(allies, creature), phase.gains)
        if phase.bolt:
            shoot(game, creature, phase.bolt, foe.spot, max(creature.species.damage // (1 + (phase.bolt == "fire")), 1))
        return bool(spot or phase.gains or phase.bolt) or threats.wind_up(game, creature, foe)

    def _backs_away(self, creature: Creature, foe: Creature) -> bool:
        is_shy = creature.species.behavior in ("archer", "summoner") and "rooted" not in creature.statuses
        if (
            not is_shy
            or creature.spot.steps_to(foe.spot) >= KEEPS_AWAY_TILES
            or self._game.random.random() > BACKING_CHANCE
        ):
            return False
        spot = self._best_step(creature, lambda spot: -spot.squared_to(foe.spot))
        self._walk(creature, spot)
        return spot is not None

    def _seek_hero(self, creature: Creature) -> None:
        cost = int(self._costs[creature.spot.cell])
        if creature.is_friend:
            if cost <= 4:
                return
        elif "invisible" in self._game.hero.statuses or (cost > GIVES_UP_COST and not self._sees_hero(creature)):
            creature.is_alert = False
            return
        hero = self._game.hero.spot
        way = hero.squared_to if creature.species.flies and self._sees_hero(creature) else None
        self._walk(creature, self._best_step(creature, way or (lambda spot: int(self._costs[spot.cell]))))

    def _best_step(self, creature: Creature, cost: Callable[[Spot], int]) -> Spot | None:
        """The cheapest step that is better than standing still, if any. None leads into fire that could burn it."""
        game, is_fireproof = self._game, creature.species.flies or "burning" in creature.species.immune
        better = sorted((spot for spot in creature.spot.neighbors() if game.level.holds(spot)), key=cost)
        for spot in better:
            if cost(spot) >= cost(creature.spot):
                break
            if can_enter(game, creature.key, spot) and (is_fireproof or not game.level.fire[spot.cell]):
                return spot
        return None

    def _walk(self, creature: Creature, spot: Spot | None) -> None:
        if spot and "rooted" not in creature.statuses and creature.species.behavior != "turret":
            move(self._game, creature, spot)
