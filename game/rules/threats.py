"""Attacks that are wound up: the tiles are shown first, and the blow falls on whoever is still there."""

import cmath

import numpy as np

from rampfire.game.rules import cues
from rampfire.game.rules.catalog import Attack, catalog
from rampfire.game.rules.combat import can_enter, hurt
from rampfire.game.rules.creature import Creature, Threat
from rampfire.game.rules.elements import has_line, ignite
from rampfire.game.rules.grid import Spot, mask_of, spots_in
from rampfire.game.rules.movement import move
from rampfire.game.rules.state import Game
from rampfire.game.rules.statuses import afflict
from rampfire.game.rules.terrain import FLYABLE

CONE_RADIANS, LINE_TILES = 0.42, 0.6
"""To each side of the middle."""


def wind_up(game: Game, attacker: Creature, foe: Creature) -> bool:
    """Begin one of its attacks that would reach the foe. Returns whether there was one."""
    for key in game.random.sample(attacker.phase.attacks, len(attacker.phase.attacks)):
        attack = catalog().attacks[key]
        if foe.spot in (spots := _covered(game, attack, attacker.spot, foe.spot)):
            attacker.face(foe.spot)
            attacker.threat = Threat(key, spots, attack.warns)
            game.cues.append(cues.WoundUp(attacker, attack))
            return True
    return False


def go_on(game: Game, attacker: Creature) -> None:
    """Let a round of its warning pass, and at the end of that strike."""
    threat = attacker.threat
    assert threat
    threat.rounds -= 1
    if threat.rounds:
        return
    attack, attacker.threat, attacker.reloading = threat.attack, None, attacker.phase.reload
    landings = (*threat.spots, *sorted(threat.spots[0].neighbors(2), key=attacker.spot.steps_to)[:3])
    if attack.leaps and (spot := next((it for it in landings if can_enter(game, attacker.key, it)), None)):
        move(game, attacker, spot)
    game.cues.append(cues.Unleashed(attacker, attack, attacker.spot, threat.spots))
    for victim in [it for it in game.creatures if it.spot in threat.spots and it is not attacker]:
        hurt(game, victim, attack.damage, attack.harm, attacker, is_blow=attack.harm == "blow")
        if attack.inflicts:
            afflict(game, victim, attack.inflicts)
    if attack.harm == "fire":
        ignite(game, mask_of(game.level.terrain.shape, *threat.spots))


def _covered(game: Game, attack: Attack, start: Spot, target: Spot) -> list[Spot]:
    """The tiles of its shape that no wall shields, the nearest to the target first."""
    y, x = np.indices(game.level.terrain.shape)
    # Turned so that the real axis leads from the attacker to its target.
    away = (x - start.x + 1j * (y - start.y)) * cmath.rect(1, -cmath.phase(complex(*target) - complex(*start)))
    shapes = {
        "cross": abs(x - target.x) + abs(y - target.y) <= 1,
        "ring": abs(away) > 0,
        "cone": (abs(np.angle(away)) < CONE_RADIANS) & (abs(away) > 0),
        "line": (abs(away.imag) < LINE_TILES) & (away.real > 0),
    }
    spots = spots_in(shapes[attack.shape] & (abs(away) <= attack.reach + 0.5) & FLYABLE[game.level.terrain])
    return sorted((it for it in spots if has_line(game, start, it)), key=lambda it: (it != target, it.steps_to(target)))
