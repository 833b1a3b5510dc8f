"""A player for demos and tests. It knows only what a person at the screen would."""

from rampfire.game.rules.grid import Mask, grown, mask_of, step_toward
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import POTION_HEALTH, Action, Cast, Spell, Walk


def choose(game: Game) -> Action:
    hero, shape = game.hero, game.explored.shape
    if foe := game.nearest_foe(hero):
        has_room = game.free_spot_beside(hero.spot, toward=foe.spot) is not None
        spells: list[Spell] = [] if foe.statuses else ["frost", "fire"] if foe.health > 8 else ["fire"]
        spells += ["wolf", "tower"] if has_room else []
        for spell in spells:
            if spell not in game.cooldowns:
                return Cast(spell)

    is_hurt = hero.health <= hero.species.health - POTION_HEALTH
    wanted = [spot for spot, item in game.items.items() if game.explored[spot.cell] and (is_hurt or item == "scroll")]
    frontier = game.explored & game.level.walkable & grown(~game.explored)
    # With the whole map known, the throne room is plain to see by its carpet.
    throne = game.level.rooms[-1].center
    for goals in (
        mask_of(shape, *([foe.spot] if foe else [])),
        mask_of(shape, *wanted),
        frontier,
        mask_of(shape, throne),
    ):
        if walk := walk_toward(game, goals):
            return walk
    return Walk(0, 0)


def walk_toward(game: Game, goals: Mask) -> Walk | None:
    """The first step over explored ground to the nearest goal."""
    hero = game.hero.spot
    spot = step_toward(hero, goals, game.level.walkable & game.explored) if goals.any() else None
    return spot and Walk(spot.x - hero.x, spot.y - hero.y)
