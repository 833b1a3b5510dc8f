"""The hero's spells. Each is aimed at a tile in sight, and then recharges."""

from collections.abc import Mapping
from typing import NamedTuple

from rampfire.game.rules.catalog import Spell, catalog
from rampfire.game.rules.combat import can_enter, kill, summon
from rampfire.game.rules.elements import shoot
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import CLEAR


class Rule(NamedTuple):
    cooldown: int
    damage: int
    meaning: str


SPELLS: Mapping[Spell, Rule] = {
    "fire": Rule(7, 4, "A fireball that sets foes, friends, grass, oil and gas alight."),
    "frost": Rule(7, 3, "Freezes one foe, and turns water to ice."),
    "spark": Rule(6, 5, "Lightning. Double on the wet, and it runs through water."),
    "wolf": Rule(35, 0, "A spirit wolf fights beside you for a while."),
    "wall": Rule(25, 0, "Three tiles of stone that block steps and sight."),
    "brazier": Rule(35, 0, "It lights the room, and throws sparks at foes."),
}
BUILDS: frozenset[Spell] = frozenset({"wolf", "wall", "brazier"})


def objection(game: Game, spell: Spell, target: Spot) -> str | None:
    """Why it cannot be cast, if it cannot."""
    if spell not in game.spells:
        return "You have not learned that spell."
    if spell in game.cooldowns:
        return f"That spell needs {game.cooldowns[spell]} more turns."
    if not (game.level.holds(target) and game.visible[target.cell] and CLEAR[game.level.terrain[target.cell]]):
        return "Aim at open ground that you can see."
    if target == game.hero.spot or (spell in BUILDS and not can_enter(game, "wall", target)):
        return "There is no room there."
    return None


def cooldown_of(game: Game, spell: Spell) -> int:
    """The turns that it takes to recharge, in what she wears."""
    return SPELLS[spell].cooldown + sum(catalog().items[key].recharge for key in game.equipped.values())


def cast(game: Game, spell: Spell, target: Spot) -> None:
    hero, rule = game.hero, SPELLS[spell]
    game.cooldowns[spell] = cooldown_of(game, spell) + 1
    if spell == "fire" or spell == "frost" or spell == "spark":
        shoot(game, hero, spell, target, rule.damage + game.fragments)
        return
    key = "spirit_wolf" if spell == "wolf" else spell
    for earlier in [it for it in game.creatures if it.key == key]:
        kill(game, earlier, "age")
    for spot in covered_by(game, spell, target):
        summon(game, hero, key, spot)


def covered_by(game: Game, spell: Spell, target: Spot) -> list[Spot]:
    """The tiles that it would reach. A wall stands across the line of aim."""
    if spell == "fire":
        return [target, *filter(game.level.holds, target.neighbors())]
    if spell != "wall":
        return [target]
    dx, dy = (0, 1) if abs(target.x - game.hero.spot.x) > abs(target.y - game.hero.spot.y) else (1, 0)
    spots = (target, target.moved(dx, dy), target.moved(-dx, -dy))
    return [spot for spot in spots if can_enter(game, "wall", spot) and game.visible[spot.cell]]
